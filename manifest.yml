# Paste this at https://api.slack.com/apps → Create New App → From a manifest.
display_information:
  name: Steward
  description: Does office work, and knows when to ask first
  background_color: "#1f3a5f"

features:
  bot_user:
    display_name: Steward
    always_online: true
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  shortcuts:
    - name: Handle with Steward
      type: message
      callback_id: steward.handle
      description: Look into this message, and propose what to do
  slash_commands:
    - command: /steward
      description: See what is waiting for you, and what Steward can do
      usage_hint: help | pending
      should_escape: true

oauth_config:
  scopes:
    bot:
      - app_mentions:read # hear @Steward
      - channels:history # hear follow-ups in a thread, and find a post whose reply was lost
      - channels:read # let `steward doctor` warn of a public hand-off channel
      - chat:write # post and update cards
      - commands # /steward, and the shortcut
      - files:read # optional: show the model attached text files and images
      - files:write # optional: the pictures and CSV files of `/steward usage`
      - groups:history # as channels:history, in private channels
      - im:history # hear direct messages
      - im:write # find a person's direct messages
      - reactions:write # show that Steward is working
      - usergroups:read # optional: groups that are Slack user groups
      - users.profile:read # optional: the manager in a person's profile
      - users:read # a person's time zone, language and membership
      - users:read.email # find people by their addresses, in config and in imports

settings:
  socket_mode_enabled: true
  interactivity:
    is_enabled: true
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - message.channels
      - message.groups
      - message.im
      - subteam_members_changed
  org_deploy_enabled: false
  token_rotation_enabled: false
