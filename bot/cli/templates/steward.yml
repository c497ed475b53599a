# Steward reads this file when it starts, and again when it is saved. Every key is in docs/configuration.md.
# After a change, run `steward doctor`.

timezone: $timezone
language: en # en, zh-Hant or zh-Hans; a person's own Slack language wins

# Member IDs, such as U012AB3CD: in Slack, open a profile, press ⋮, then Copy member ID.
admins: [$admins]

# Where requests go that need a person. The ID is at the foot of the channel's details.
# handoff_channel: C012AB3CD

# Who approves. A group with no channel gets its cards by direct message.
# groups:
#   facilities: {members: [U012AB3CD, U045EF6GH], channel: C012AB3CD, backup: admins}
#   support: {members: [U078IJ9KL]}

decisions:
  timeout: 120m # how long a card waits before it goes ahead, expires or is escalated; each card says which

scenarios:
  # With `approvers`, someone else must say yes as well, and `escalate` keeps a timeout from counting as one.
  boardroom: {$boardroom}
  # `manager` is the requester's own, from `steward import people`. For someone with none, the admins decide.
  purchase:
    stages:
      - {approvers: manager}
      $second_stage{approvers: admins, over: 1000} # or a group such as finance
  leave: {approvers: manager}
  access: {approvers: manager}
  # refund: {requesters: support, approvers: admins}
  # credit: {requesters: support, approvers: admins}

# Samples: put your own in their place. A kind is room, desk, parking or equipment.
resources:
  - {id: fuji, name: Fuji, kind: room, capacity: 6, features: [screen]}
  - {id: etna, name: Etna, kind: room, capacity: 4}
  - {id: boardroom, name: Boardroom, kind: room, capacity: 20, scenario: boardroom}

# Samples: what people can ask for, by `/steward request` or in their own words. See docs/requests.md.
# Once approved under the scenario of its name, each becomes a ticket for the group in `fulfil`.
requests:
  purchase:
    description: Buy equipment, software or books.
    fields: {item: text, cost: money, needed_by: {type: date, optional: true}}
    fulfil: admins
  leave:
    description: Take days off.
    fields: {kind: [annual, sick, unpaid], from: date, to: date}
    private: true # admins' lists say only that there was a request
    fulfil: admins
  access:
    description: Get access to a system.
    fields: {system: text, level: [read, write, admin], why: long_text}
    fulfil: admins

# Your orders. Turn on `refund` and `credit` above with it, so that only their requesters may ask.
# refunds: {kind: stripe, token_env: STRIPE_KEY}  # or shopify, or the `url` of your own system
# mail: {host: smtp.example.com, user: steward, password_env: SMTP_PASSWORD, from: support@example.com}
