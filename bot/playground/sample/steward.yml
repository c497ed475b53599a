# The demo's sample office. Its people and channels are in __init__.py, next to this file.
timezone: Europe/Berlin
admins: [U0ADMIN1, U0ADMIN2]
handoff_channel: C0HELP
groups:
  facilities: {members: [U0FAC1, U0FAC2], channel: C0FACILITIES, backup: leads}
  leads: {members: [U0LEAD]}
  support: {members: [U0EMP1, U0EMP2]}
  finance: {members: [U0FIN1], channel: C0FINANCE}
  IT: {members: [U0IT1], channel: C0IT}
  HR: {members: [U0ADMIN2]}
scenarios:
  boardroom: {approvers: facilities}
  credit: {level: L3, loss_cap: 50, approvers: leads, requesters: [support, leads]}
  refund: {approvers: leads, requesters: [support, leads]}
  publish: {effect: irreversible, approvers: leads}
  rerun: {effect: reversible, approvers: leads}
  shell: {effect: irreversible, approvers: leads}
  purchase: {stages: [{approvers: manager}, {approvers: finance, over: 1000}]}
  leave: {approvers: manager}
  access: {approvers: manager}
requests:
  purchase:
    description: Buy equipment, software or books.
    fields: {item: text, cost: money, needed_by: {type: date, optional: true}}
    fulfil: IT
  leave:
    description: Take days off.
    fields: {kind: [annual, sick, unpaid], from: date, to: date}
    private: true # admins' lists say only that there was a request
    fulfil: HR
  access:
    description: Get access to a system.
    fields: {system: text, level: [read, write, admin], why: long_text}
    fulfil: IT
agents:
  release-script: {token_env: SCRIPT_TOKEN, scenarios: [publish, rerun]}
  sample-coder: {token_env: CODER_TOKEN, scenarios: [shell]}
refunds: {url: "SHOP_URL", token_env: SHOP_TOKEN} # the demo fills in its sample shop's address
mail: MAIL_SETTINGS # the demo fills in a mail server of its own, which passes nothing on
handbook: {path: HANDBOOK_PATH} # the folder next to this file; its search downloads an embedding model once
weather: WEATHER_SETTINGS # the demo fills in a stand-in, whose forecast is made up
calendars:
  outlook: CALENDAR_SETTINGS # the demo fills in a stand-in for Microsoft 365
sites:
  Berlin:
    managers: [facilities]
    kinds:
      room: {longest: {value: 4h, approvers: facilities}}
      desk: {reminder: none}
      parking: {quota: 3}
resources:
  - {id: fuji, name: Fuji, kind: room, site: Berlin, capacity: 6, features: [screen]}
  - {id: etna, name: Etna, kind: room, site: Berlin, capacity: 4, calendar: {source: outlook, id: etna@example.com}}
  - {id: denali, name: Denali, kind: room, site: Berlin, capacity: 10, features: [screen, whiteboard], check_in: 10m}
  - {id: boardroom, name: Boardroom, kind: room, site: Berlin, capacity: 20, features: [screen, video], scenario: boardroom}
  - {id: desk-1, name: Window desk, kind: desk, site: Berlin, area: North wing, features: [monitor]}
  - {id: desk-2, name: Desk 2, kind: desk, site: Berlin, area: North wing}
  - {id: desk-3, name: Desk 3, kind: desk, site: Berlin, area: North wing}
  - {id: desk-4, name: Desk 4, kind: desk, site: Berlin, area: North wing}
  - {id: desk-5, name: Desk 5, kind: desk, site: Berlin, area: South wing}
  - {id: desk-6, name: Desk 6, kind: desk, site: Berlin, area: South wing}
  - {id: desk-7, name: Desk 7, kind: desk, site: Berlin, area: South wing}
  - {id: desk-8, name: Desk 8, kind: desk, site: Berlin, area: South wing}
  - {id: p1, name: Bay 1, kind: parking, site: Berlin}
