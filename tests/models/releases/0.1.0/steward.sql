BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0009');
CREATE TABLE audit_log (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	actor VARCHAR NOT NULL, 
	action VARCHAR NOT NULL, 
	run_id VARCHAR, 
	trace_id VARCHAR, 
	detail JSON NOT NULL, 
	CONSTRAINT pk_audit_log PRIMARY KEY (id)
);
INSERT INTO "audit_log" VALUES(1,'2030-01-07 08:00:00.000000','U0EMP1','requested','RJ9Y76PQTT','683b8a1b8886c1db','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(2,'2030-01-07 08:00:00.000000','steward','asked','RJ9Y76PQTT','683b8a1b8886c1db','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(3,'2030-01-07 08:00:00.000000','U0EMP1','confirmed','RJ9Y76PQTT','683b8a1b8886c1db','{"version":1,"seat":"U0EMP1"}');
INSERT INTO "audit_log" VALUES(4,'2030-01-07 08:00:00.000000','steward','succeeded','RJ9Y76PQTT','683b8a1b8886c1db','{"version":1}');
INSERT INTO "audit_log" VALUES(5,'2030-01-07 08:00:00.000000','U0EMP1','requested','RMT7X7K4X8','60c6a3d9519065ee','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(6,'2030-01-07 08:00:00.000000','steward','asked','RMT7X7K4X8','60c6a3d9519065ee','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(7,'2030-01-07 08:00:00.000000','U0EMP2','requested','R5NEHGRKDT','4d20090fc419fa10','{"tool":"create_booking","scenario":"boardroom"}');
INSERT INTO "audit_log" VALUES(8,'2030-01-07 08:00:00.000000','steward','asked','R5NEHGRKDT','4d20090fc419fa10','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(9,'2030-01-07 08:00:00.000000','U0EMP2','confirmed','R5NEHGRKDT','4d20090fc419fa10','{"version":1,"seat":"U0EMP2"}');
INSERT INTO "audit_log" VALUES(10,'2030-01-07 08:00:00.000000','steward','asked','R5NEHGRKDT','4d20090fc419fa10','{"step":"approve","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(11,'2030-01-07 08:00:00.000000','U0LEAD','requested','RH5DCTKGA9','d566da609a634e53','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(12,'2030-01-07 08:00:00.000000','steward','asked','RH5DCTKGA9','d566da609a634e53','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(13,'2030-01-07 08:00:00.000000','U0ADMIN2','ticket_opened',NULL,'b0878250313deb78','{"ticket":"T5YEXKBM88","cause":"asked","signals":[],"shared":true}');
INSERT INTO "audit_log" VALUES(14,'2030-01-07 08:00:00.000000','U0LEAD','requested','RMRH73TMBX','5ee50e326e5b200c','{"tool":"create_booking","scenario":"boardroom"}');
INSERT INTO "audit_log" VALUES(15,'2030-01-07 08:00:00.000000','steward','asked','RMRH73TMBX','5ee50e326e5b200c','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(16,'2030-01-07 08:00:00.000000','U0LEAD','confirmed','RMRH73TMBX','5ee50e326e5b200c','{"version":1,"seat":"U0LEAD"}');
INSERT INTO "audit_log" VALUES(17,'2030-01-07 08:00:00.000000','steward','asked','RMRH73TMBX','5ee50e326e5b200c','{"step":"approve","level":"L2","held_by":[]}');
CREATE TABLE batched_undos (
	batch_id VARCHAR NOT NULL, 
	run_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	begun BOOLEAN NOT NULL, 
	CONSTRAINT pk_batched_undos PRIMARY KEY (batch_id, run_id), 
	CONSTRAINT fk_batched_undos_batch_id FOREIGN KEY(batch_id) REFERENCES workflow_runs (id), 
	CONSTRAINT fk_batched_undos_run_id FOREIGN KEY(run_id) REFERENCES workflow_runs (id)
);
CREATE TABLE booking_reminders (
	booking_id VARCHAR NOT NULL, 
	start DATETIME NOT NULL, 
	stage VARCHAR NOT NULL, 
	due_at DATETIME NOT NULL, 
	CONSTRAINT pk_booking_reminders PRIMARY KEY (booking_id)
);
CREATE TABLE bookings (
	id VARCHAR NOT NULL, 
	resource_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	start DATETIME NOT NULL, 
	"end" DATETIME NOT NULL, 
	title VARCHAR NOT NULL, 
	attendees INTEGER, 
	status VARCHAR NOT NULL, 
	run_id VARCHAR, 
	series_id VARCHAR, 
	private BOOLEAN DEFAULT 0 NOT NULL, 
	checked_in_at DATETIME, 
	reminded_of DATETIME, 
	CONSTRAINT pk_bookings PRIMARY KEY (id), 
	CONSTRAINT ck_bookings_ends_after_start CHECK ("end" > start), 
	CONSTRAINT fk_bookings_resource_id FOREIGN KEY(resource_id) REFERENCES resources (id)
);
INSERT INTO "bookings" VALUES('BWJ5DEXAMF','fuji','U0EMP1','2030-01-08 09:00:00.000000','2030-01-08 10:00:00.000000','Café 會議',NULL,'confirmed','RJ9Y76PQTT',NULL,0,NULL,NULL);
INSERT INTO "bookings" VALUES('BHW77WKZYV','boardroom','U0EMP2','2030-01-08 11:00:00.000000','2030-01-08 12:00:00.000000','Planning',NULL,'held','R5NEHGRKDT',NULL,0,NULL,NULL);
INSERT INTO "bookings" VALUES('BW5BX3YKKR','boardroom','U0LEAD','2030-01-08 14:00:00.000000','2030-01-08 15:00:00.000000','Planning',NULL,'held','RMRH73TMBX',NULL,0,NULL,NULL);
CREATE TABLE briefings (
	user_id VARCHAR NOT NULL, 
	hour TIME NOT NULL, 
	chosen_at DATETIME NOT NULL, 
	last_day DATE, 
	due_at DATETIME, 
	CONSTRAINT pk_briefings PRIMARY KEY (user_id)
);
CREATE TABLE calendar_feeds (
	secret VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	resource_id VARCHAR, 
	CONSTRAINT pk_calendar_feeds PRIMARY KEY (secret), 
	CONSTRAINT fk_calendar_feeds_resource_id FOREIGN KEY(resource_id) REFERENCES resources (id)
);
CREATE TABLE closures (
	id VARCHAR NOT NULL, 
	resource_id VARCHAR NOT NULL, 
	start DATETIME NOT NULL, 
	"end" DATETIME NOT NULL, 
	reason VARCHAR, 
	reopened BOOLEAN NOT NULL, 
	CONSTRAINT pk_closures PRIMARY KEY (id), 
	CONSTRAINT fk_closures_resource_id FOREIGN KEY(resource_id) REFERENCES resources (id)
);
CREATE TABLE controls (
	name VARCHAR NOT NULL, 
	level INTEGER, 
	configured_level INTEGER, 
	reviewed_level INTEGER, 
	stopped BOOLEAN NOT NULL, 
	errors_in_a_row INTEGER NOT NULL, 
	CONSTRAINT pk_controls PRIMARY KEY (name)
);
CREATE TABLE conversations (
	id VARCHAR NOT NULL, 
	fingerprint VARCHAR NOT NULL, 
	private BOOLEAN NOT NULL, 
	answering INTEGER, 
	CONSTRAINT pk_conversations PRIMARY KEY (id)
);
INSERT INTO "conversations" VALUES('U0EMP1','0a159849665573cc',0,NULL);
INSERT INTO "conversations" VALUES('U0EMP2','0a159849665573cc',0,NULL);
INSERT INTO "conversations" VALUES('U0LEAD','0a159849665573cc',0,NULL);
CREATE TABLE digests (
	until DATETIME NOT NULL, 
	CONSTRAINT pk_digests PRIMARY KEY (until)
);
CREATE TABLE exchanges (
	item_id INTEGER NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	for_model BOOLEAN NOT NULL, 
	asked BOOLEAN NOT NULL, 
	turns INTEGER NOT NULL, 
	calls INTEGER NOT NULL, 
	microdollars BIGINT NOT NULL, 
	told_to_wrap_up BOOLEAN NOT NULL, 
	failed_calls JSON NOT NULL, 
	tool_failures INTEGER NOT NULL, 
	best_score FLOAT, 
	delays INTEGER NOT NULL, 
	told_to_wait BOOLEAN NOT NULL, 
	CONSTRAINT pk_exchanges PRIMARY KEY (item_id), 
	CONSTRAINT fk_exchanges_item_id FOREIGN KEY(item_id) REFERENCES inbox (id) ON DELETE CASCADE
);
INSERT INTO "exchanges" VALUES(1,'U0EMP1','2030-01-07 08:00:00.000000',1,0,2,1,800,0,'[]',0,NULL,0,0);
INSERT INTO "exchanges" VALUES(2,'U0EMP1','2030-01-07 08:00:00.000000',1,0,1,0,400,0,'[]',0,NULL,0,0);
INSERT INTO "exchanges" VALUES(3,'U0EMP1','2030-01-07 08:00:00.000000',1,0,2,1,800,0,'[]',0,NULL,0,0);
INSERT INTO "exchanges" VALUES(4,'U0EMP2','2030-01-07 08:00:00.000000',1,0,2,1,800,0,'[]',0,NULL,0,0);
INSERT INTO "exchanges" VALUES(5,'U0LEAD','2030-01-07 08:00:00.000000',1,0,2,1,800,0,'[]',0,NULL,0,0);
INSERT INTO "exchanges" VALUES(7,'U0LEAD','2030-01-07 08:00:00.000000',1,0,2,1,800,0,'[]',0,NULL,0,0);
CREATE TABLE heartbeats (
	name VARCHAR NOT NULL, 
	at DATETIME, 
	missed BOOLEAN NOT NULL, 
	CONSTRAINT pk_heartbeats PRIMARY KEY (name)
);
CREATE TABLE home_sites (
	user_id VARCHAR NOT NULL, 
	site VARCHAR NOT NULL, 
	CONSTRAINT pk_home_sites PRIMARY KEY (user_id)
);
CREATE TABLE inbox (
	id INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	trace_id VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	thread_ts VARCHAR, 
	message JSON, 
	text VARCHAR NOT NULL, 
	files JSON NOT NULL, 
	call JSON, 
	sent_at DATETIME NOT NULL, 
	due_at DATETIME, 
	attempts INTEGER NOT NULL, 
	set_aside BOOLEAN NOT NULL, refused BOOLEAN DEFAULT 0 NOT NULL, cleared BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_inbox PRIMARY KEY (id), 
	CONSTRAINT uq_inbox_key UNIQUE ("key")
);
INSERT INTO "inbox" VALUES(1,'message:D0EMP1:1894003200.000000','683b8a1b8886c1db','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000000"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000000',NULL,1,0,0,0);
INSERT INTO "inbox" VALUES(2,'message:D0EMP1:1894003200.000005','ba7280f6cd1e7046','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000005"}','my favourite colour is vermilion','[]','null','2030-01-07 08:00:00.000005',NULL,1,0,0,0);
INSERT INTO "inbox" VALUES(3,'message:D0EMP1:1894003200.000007','60c6a3d9519065ee','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000007"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000007',NULL,1,0,0,0);
INSERT INTO "inbox" VALUES(4,'message:D0EMP2:1894003200.000010','4d20090fc419fa10','U0EMP2','U0EMP2','U0EMP2',NULL,'{"channel":"D0EMP2","ts":"1894003200.000010"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000010',NULL,1,0,0,0);
INSERT INTO "inbox" VALUES(5,'message:D0LEAD:1894003200.000015','d566da609a634e53','U0LEAD','U0LEAD','U0LEAD',NULL,'{"channel":"D0LEAD","ts":"1894003200.000015"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000015',NULL,1,0,0,0);
INSERT INTO "inbox" VALUES(6,'message:D0ADMIN2:1894003200.000018','b0878250313deb78','handoff:ask:U0ADMIN2','U0ADMIN2','U0ADMIN2',NULL,'{"channel":"D0ADMIN2","ts":"1894003200.000018"}','talk to a human','[]','null','2030-01-07 08:00:00.000018',NULL,0,0,0,0);
INSERT INTO "inbox" VALUES(7,'message:D0LEAD:1894003200.000021','5ee50e326e5b200c','U0LEAD','U0LEAD','U0LEAD',NULL,'{"channel":"D0LEAD","ts":"1894003200.000021"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000021',NULL,1,0,0,0);
INSERT INTO "inbox" VALUES(8,'message:D0FAC1:1894003200.000025','3854085c9a2f66dc','U0FAC1','U0FAC1','U0FAC1',NULL,'{"channel":"D0FAC1","ts":"1894003200.000025"}','book Etna tomorrow 4-5pm','[]','null','2030-01-07 08:00:00.000025','2030-01-07 08:00:00.000000',0,0,0,0);
CREATE TABLE leases (
	"key" VARCHAR NOT NULL, 
	token VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_leases PRIMARY KEY ("key")
);
CREATE TABLE lulls (
	"key" VARCHAR NOT NULL, 
	until DATETIME NOT NULL, 
	CONSTRAINT pk_lulls PRIMARY KEY ("key")
);
CREATE TABLE messages (
	id INTEGER NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	item_id INTEGER NOT NULL, 
	role VARCHAR NOT NULL, 
	content JSON NOT NULL, 
	untrusted BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_messages PRIMARY KEY (id)
);
INSERT INTO "messages" VALUES(1,'U0EMP1',1,'user','[{"type":"text","text":"<steward>\nFrom: Emma Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(2,'U0EMP1',1,'assistant','[{"signature":"4a45590345baa24de8aacc21caa49b1c12aa6fcf5932e666205e4a96d8ae96da","thinking":"","type":"thinking"},{"id":"toolu_0001_0","input":{"resource_id":"fuji","start":"2030-01-08T10:00:00+01:00","end":"2030-01-08T11:00:00+01:00","title":"Café 會議","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(3,'U0EMP1',1,'user','[{"type":"tool_result","tool_use_id":"toolu_0001_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RJ9Y76PQTT\",\"proposal\":\"Book Fuji for Tue, Jan 8 10:00–11:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(4,'U0EMP1',1,'assistant','[{"signature":"9eec77d23f31bb6adeabf069183ad6a3aa71cf26bfee2c5b3f36508fcc4bf530","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(5,'U0EMP1',2,'user','[{"type":"text","text":"<steward>\nFrom: Emma Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\nNote: Run RJ9Y76PQTT: Book Fuji for Tue, Jan 8 10:00–11:00 | Done. Approved by Emma Sample, Mon, Jan 7 09:00.\n</steward>"},{"type":"text","text":"my favourite colour is vermilion"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(6,'U0EMP1',2,'assistant','[{"signature":"258681eb5937e453dabf0701f7578b97b16471ef1f9aa7720a9ef8c45f34a922","thinking":"","type":"thinking"},{"text":"Noted.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(7,'U0EMP1',3,'user','[{"type":"text","text":"<steward>\nFrom: Emma Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(8,'U0EMP1',3,'assistant','[{"signature":"86be914af201df898cacfdaa3ce3b9a62de22bbe447b7cc6480f283959ca4ef7","thinking":"","type":"thinking"},{"id":"toolu_0004_0","input":{"resource_id":"etna","start":"2030-01-08T11:00:00+01:00","end":"2030-01-08T12:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(9,'U0EMP1',3,'user','[{"type":"tool_result","tool_use_id":"toolu_0004_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RMT7X7K4X8\",\"proposal\":\"Book Etna for Tue, Jan 8 11:00–12:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(10,'U0EMP1',3,'assistant','[{"signature":"6f06586eb758e1d855f6b224666a83574b7b09a74aa5d984b9283aeb5e11f613","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(11,'U0EMP2',4,'user','[{"type":"text","text":"<steward>\nFrom: Chen Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(12,'U0EMP2',4,'assistant','[{"signature":"bb6487709bb40a350654f9cdb6ca7d20d0b8357e0ee32f28ac7c5a178f675bd8","thinking":"","type":"thinking"},{"id":"toolu_0006_0","input":{"resource_id":"boardroom","start":"2030-01-08T12:00:00+01:00","end":"2030-01-08T13:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(13,'U0EMP2',4,'user','[{"type":"tool_result","tool_use_id":"toolu_0006_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"R5NEHGRKDT\",\"proposal\":\"Book Boardroom for Tue, Jan 8 12:00–13:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(14,'U0EMP2',4,'assistant','[{"signature":"280df255c7deb4d3ca90616de75fbaf2fa8379eaef6332969fe6f34741f2059d","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(15,'U0LEAD',5,'user','[{"type":"text","text":"<steward>\nFrom: Luis Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(16,'U0LEAD',5,'assistant','[{"signature":"87a0a59a26d95aa0005b6a997559ff63431c6ec492f397e6b3c3a23573aa8e16","thinking":"","type":"thinking"},{"id":"toolu_0008_0","input":{"resource_id":"fuji","start":"2030-01-08T13:00:00+01:00","end":"2030-01-08T14:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(17,'U0LEAD',5,'user','[{"type":"tool_result","tool_use_id":"toolu_0008_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RH5DCTKGA9\",\"proposal\":\"Book Fuji for Tue, Jan 8 13:00–14:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(18,'U0LEAD',5,'assistant','[{"signature":"e04bc319cd8568c412fe9e06c8ef1c188e5d36cc714c86b44fe02531db5f6aaf","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(19,'U0LEAD',7,'user','[{"type":"text","text":"<steward>\nFrom: Luis Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(20,'U0LEAD',7,'assistant','[{"signature":"d38b40a0a008a012e61059433142d7a09a94a7200c3b2a3aa97f4f79d85afd25","thinking":"","type":"thinking"},{"id":"toolu_0010_0","input":{"resource_id":"boardroom","start":"2030-01-08T15:00:00+01:00","end":"2030-01-08T16:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(21,'U0LEAD',7,'user','[{"type":"tool_result","tool_use_id":"toolu_0010_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RMRH73TMBX\",\"proposal\":\"Book Boardroom for Tue, Jan 8 15:00–16:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(22,'U0LEAD',7,'assistant','[{"signature":"067efa66871903a7646847a30d1437a78108e60fc22a3b8926838575d3801c4f","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
CREATE TABLE model_calls (
	id INTEGER NOT NULL, 
	trace_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	input_tokens INTEGER NOT NULL, 
	output_tokens INTEGER NOT NULL, 
	cache_write_tokens INTEGER NOT NULL, 
	cache_read_tokens INTEGER NOT NULL, 
	microdollars BIGINT NOT NULL, 
	milliseconds INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_model_calls PRIMARY KEY (id)
);
INSERT INTO "model_calls" VALUES(1,'683b8a1b8886c1db','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,44,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(2,'683b8a1b8886c1db','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,14,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(3,'ba7280f6cd1e7046','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,13,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(4,'60c6a3d9519065ee','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,12,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(5,'60c6a3d9519065ee','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,12,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(6,'4d20090fc419fa10','U0EMP2','claude-sonnet-5-6',100,20,0,0,400,9,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(7,'4d20090fc419fa10','U0EMP2','claude-sonnet-5-6',100,20,0,0,400,11,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(8,'d566da609a634e53','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,9,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(9,'d566da609a634e53','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,9,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(10,'5ee50e326e5b200c','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,11,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(11,'5ee50e326e5b200c','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,11,'2030-01-07 08:00:00.000000');
CREATE TABLE notes (
	id INTEGER NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_notes PRIMARY KEY (id)
);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	marker VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	thread_ts VARCHAR, 
	reader VARCHAR, 
	kind VARCHAR NOT NULL, 
	about VARCHAR, 
	content JSON NOT NULL, 
	background BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	revision INTEGER NOT NULL, 
	due_at DATETIME, 
	attempts INTEGER NOT NULL, 
	tried_at DATETIME, 
	sent_at DATETIME, 
	slack_channel VARCHAR, 
	digest VARCHAR, 
	ts VARCHAR, 
	error VARCHAR, 
	CONSTRAINT pk_outbox PRIMARY KEY (id)
);
INSERT INTO "outbox" VALUES(1,'67af394d3a9f53a1','U0EMP1',NULL,'U0EMP1','working','inbox:1','{"channel":"D0EMP1","ts":"1894003200.000000"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(2,'26e1a9556c57dec1','U0EMP1',NULL,'U0EMP1','card','RJ9Y76PQTT','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',2,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','6938bea6b64dce54','1894003200.000001',NULL);
INSERT INTO "outbox" VALUES(3,'b52d31d7b63e6c7f','U0EMP1',NULL,'U0EMP1','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','405859256dc373fc','1894003200.000002',NULL);
INSERT INTO "outbox" VALUES(4,'b767e5e16aa21be2','U0EMP1',NULL,'U0EMP1','receipt','RJ9Y76PQTT','{}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','3727e0e11c4d4da5','1894003200.000004',NULL);
INSERT INTO "outbox" VALUES(5,'f598149d25a9ccc0','U0EMP1',NULL,'U0EMP1','working','inbox:2','{"channel":"D0EMP1","ts":"1894003200.000005"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(6,'67a5bf8cfb96de61','U0EMP1',NULL,'U0EMP1','notice',NULL,'{"text":{"markdown":"Noted."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','06c008403b116422','1894003200.000006',NULL);
INSERT INTO "outbox" VALUES(7,'4437aaa2cd68ed27','U0EMP1',NULL,'U0EMP1','working','inbox:3','{"channel":"D0EMP1","ts":"1894003200.000007"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(8,'dbade23dc7f96d80','U0EMP1',NULL,'U0EMP1','card','RMT7X7K4X8','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','70aaf2ae5e1ee152','1894003200.000008',NULL);
INSERT INTO "outbox" VALUES(9,'a13ff0f247bc6e77','U0EMP1',NULL,'U0EMP1','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','405859256dc373fc','1894003200.000009',NULL);
INSERT INTO "outbox" VALUES(10,'c524369226a82d5c','U0EMP2',NULL,'U0EMP2','working','inbox:4','{"channel":"D0EMP2","ts":"1894003200.000010"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(11,'bb552e184a567d74','U0EMP2',NULL,'U0EMP2','card','R5NEHGRKDT','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',1,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP2','23d24f3f33222a36','1894003200.000011',NULL);
INSERT INTO "outbox" VALUES(12,'d703a536ace68b7d','U0EMP2',NULL,'U0EMP2','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP2','405859256dc373fc','1894003200.000012',NULL);
INSERT INTO "outbox" VALUES(13,'4cd0fb55fe7e24b8','C0FACILITIES',NULL,NULL,'card','R5NEHGRKDT','{"step":"approve","decision":2}',0,'2030-01-07 08:00:00.000000',1,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','C0FACILITIES','567919c8c1e4051e','1894003200.000014',NULL);
INSERT INTO "outbox" VALUES(14,'2ae9dcd839889295','U0LEAD',NULL,'U0LEAD','working','inbox:5','{"channel":"D0LEAD","ts":"1894003200.000015"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(15,'6d09194fed495b54','U0LEAD',NULL,'U0LEAD','card','RH5DCTKGA9','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','92d23dbc679a0e13','1894003200.000016',NULL);
INSERT INTO "outbox" VALUES(16,'e6c88531da3cda7f','U0LEAD',NULL,'U0LEAD','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','405859256dc373fc','1894003200.000017',NULL);
INSERT INTO "outbox" VALUES(17,'c750aaaecd3dad26','C0HELP',NULL,NULL,'ticket','T5YEXKBM88','{}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','C0HELP','ea8104eac0313615','1894003200.000019',NULL);
INSERT INTO "outbox" VALUES(18,'5a1502540ab93f66','U0ADMIN2',NULL,'U0ADMIN2','ticket_stub','T5YEXKBM88','{}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0ADMIN2','e2bb0173951d6472','1894003200.000020',NULL);
INSERT INTO "outbox" VALUES(19,'ee59f0b2e49535dd','U0LEAD',NULL,'U0LEAD','working','inbox:7','{"channel":"D0LEAD","ts":"1894003200.000021"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(20,'3d52e91c3ce4541e','U0LEAD',NULL,'U0LEAD','card','RMRH73TMBX','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',1,'2030-01-07 08:00:00.000000',0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','fa55851fd909413d','1894003200.000022',NULL);
INSERT INTO "outbox" VALUES(21,'bd290eefba4973cc','U0LEAD',NULL,'U0LEAD','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','405859256dc373fc','1894003200.000023',NULL);
INSERT INTO "outbox" VALUES(22,'0585823700613c52','C0FACILITIES',NULL,NULL,'card','RMRH73TMBX','{"step":"approve","decision":2}',0,'2030-01-07 08:00:00.000000',1,'2030-01-07 08:00:00.000000',0,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE people (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	zone VARCHAR, 
	locale VARCHAR NOT NULL, 
	membership VARCHAR NOT NULL, 
	fetched_at DATETIME, 
	mode VARCHAR NOT NULL, 
	cover VARCHAR, 
	away_until DATETIME, 
	CONSTRAINT pk_people PRIMARY KEY (id)
);
INSERT INTO "people" VALUES('U0EMP1','Emma Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL);
INSERT INTO "people" VALUES('U0EMP2','Chen Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL);
INSERT INTO "people" VALUES('U0FAC1','Farid Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL);
INSERT INTO "people" VALUES('U0FAC2','Freya Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL);
INSERT INTO "people" VALUES('U0LEAD','Luis Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL);
INSERT INTO "people" VALUES('U0ADMIN2','Amir Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL);
CREATE TABLE resources (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	capacity INTEGER, 
	features JSON NOT NULL, 
	aliases JSON NOT NULL, 
	site VARCHAR, 
	timezone VARCHAR, 
	scenario VARCHAR, 
	from_config BOOLEAN NOT NULL, 
	retired BOOLEAN NOT NULL, 
	CONSTRAINT pk_resources PRIMARY KEY (id)
);
INSERT INTO "resources" VALUES('fuji','Fuji','room',6,'["screen"]','[]',NULL,NULL,NULL,1,0);
INSERT INTO "resources" VALUES('etna','Etna','room',4,'[]','[]',NULL,NULL,NULL,1,0);
INSERT INTO "resources" VALUES('boardroom','Boardroom','room',20,'[]','[]',NULL,NULL,'boardroom',1,0);
CREATE TABLE rounds (
	name VARCHAR NOT NULL, 
	due_at DATETIME NOT NULL, 
	reached VARCHAR NOT NULL, 
	CONSTRAINT pk_rounds PRIMARY KEY (name)
);
CREATE TABLE state_transitions (
	id INTEGER NOT NULL, 
	run_id VARCHAR NOT NULL, 
	state VARCHAR(24) NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_state_transitions PRIMARY KEY (id), 
	CONSTRAINT fk_state_transitions_run_id FOREIGN KEY(run_id) REFERENCES workflow_runs (id)
);
INSERT INTO "state_transitions" VALUES(1,'RJ9Y76PQTT','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(2,'RJ9Y76PQTT','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(3,'RJ9Y76PQTT','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(4,'RJ9Y76PQTT','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(5,'RJ9Y76PQTT','APPROVED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(6,'RJ9Y76PQTT','EXECUTING','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(7,'RJ9Y76PQTT','SUCCEEDED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(8,'RMT7X7K4X8','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(9,'RMT7X7K4X8','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(10,'RMT7X7K4X8','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(11,'RMT7X7K4X8','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(12,'R5NEHGRKDT','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(13,'R5NEHGRKDT','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(14,'R5NEHGRKDT','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(15,'R5NEHGRKDT','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(16,'R5NEHGRKDT','AWAIT_APPROVAL','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(17,'RH5DCTKGA9','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(18,'RH5DCTKGA9','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(19,'RH5DCTKGA9','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(20,'RH5DCTKGA9','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(21,'RMRH73TMBX','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(22,'RMRH73TMBX','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(23,'RMRH73TMBX','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(24,'RMRH73TMBX','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(25,'RMRH73TMBX','AWAIT_APPROVAL','2030-01-07 08:00:00.000000');
CREATE TABLE stranded_bookings (
	booking_id VARCHAR NOT NULL, 
	cause VARCHAR NOT NULL, 
	CONSTRAINT pk_stranded_bookings PRIMARY KEY (booking_id, cause)
);
CREATE TABLE ticket_replies (
	id INTEGER NOT NULL, 
	ticket_id VARCHAR NOT NULL, 
	author VARCHAR NOT NULL, 
	staff_post_id INTEGER, 
	text VARCHAR NOT NULL, 
	files JSON NOT NULL, 
	at DATETIME NOT NULL, 
	relayed_to JSON NOT NULL, 
	CONSTRAINT pk_ticket_replies PRIMARY KEY (id), 
	CONSTRAINT fk_ticket_replies_ticket_id FOREIGN KEY(ticket_id) REFERENCES tickets (id)
);
CREATE TABLE tickets (
	id VARCHAR NOT NULL, 
	cause VARCHAR NOT NULL, 
	signals JSON NOT NULL, 
	scenario VARCHAR, 
	trace_id VARCHAR NOT NULL, 
	run_id VARCHAR, 
	requester VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	matter JSON NOT NULL, 
	shared BOOLEAN NOT NULL, 
	claimed_by VARCHAR, 
	claimed_at DATETIME, 
	resolved_by VARCHAR, 
	resolved_at DATETIME, 
	due_at DATETIME, 
	reminders INTEGER NOT NULL, 
	CONSTRAINT pk_tickets PRIMARY KEY (id)
);
INSERT INTO "tickets" VALUES('T5YEXKBM88','asked','[]',NULL,'b0878250313deb78',NULL,'U0ADMIN2','2030-01-07 08:00:00.000000','{"text":"","facts":[{"label":{"template":"Message"},"value":"talk to a human","wide":true}]}',1,NULL,NULL,NULL,NULL,'2030-01-07 10:00:00.000000',0);
CREATE TABLE todos (
	id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	due DATE, 
	position INTEGER NOT NULL, 
	done_at DATETIME, 
	CONSTRAINT pk_todos PRIMARY KEY (id)
);
CREATE TABLE votes (
	run_id VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	step VARCHAR NOT NULL, 
	seat VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_votes PRIMARY KEY (run_id, version, step, seat), 
	CONSTRAINT fk_votes_run_id FOREIGN KEY(run_id) REFERENCES workflow_runs (id)
);
INSERT INTO "votes" VALUES('RJ9Y76PQTT',1,'confirm','U0EMP1','U0EMP1','2030-01-07 08:00:00.000000');
INSERT INTO "votes" VALUES('R5NEHGRKDT',1,'confirm','U0EMP2','U0EMP2','2030-01-07 08:00:00.000000');
INSERT INTO "votes" VALUES('RMRH73TMBX',1,'confirm','U0LEAD','U0LEAD','2030-01-07 08:00:00.000000');
CREATE TABLE waitlist (
	id INTEGER NOT NULL, 
	resource_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	start DATETIME NOT NULL, 
	"end" DATETIME NOT NULL, 
	title VARCHAR NOT NULL, 
	attendees INTEGER, 
	private BOOLEAN NOT NULL, 
	waiting BOOLEAN NOT NULL, 
	offer_key VARCHAR, 
	offered_until DATETIME, 
	CONSTRAINT pk_waitlist PRIMARY KEY (id), 
	CONSTRAINT fk_waitlist_resource_id FOREIGN KEY(resource_id) REFERENCES resources (id)
);
CREATE TABLE workflow_runs (
	id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	trace_id VARCHAR NOT NULL, 
	state VARCHAR(24) NOT NULL, 
	scenario VARCHAR NOT NULL, 
	tool VARCHAR NOT NULL, 
	requester VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	conversation_id VARCHAR, 
	channel VARCHAR, 
	thread_ts VARCHAR, 
	version INTEGER NOT NULL, 
	proposal JSON NOT NULL, 
	signals JSON NOT NULL, 
	subject VARCHAR, 
	amount VARCHAR, 
	stale_at DATETIME, 
	decision INTEGER NOT NULL, 
	deadline DATETIME, 
	said_to_go_ahead BOOLEAN NOT NULL, 
	reminders INTEGER NOT NULL, 
	reach INTEGER NOT NULL, 
	must_confirm BOOLEAN NOT NULL, 
	holding BOOLEAN NOT NULL, 
	decided_by VARCHAR, 
	decided_how VARCHAR, 
	decided_at DATETIME, 
	due_at DATETIME, 
	attempts INTEGER NOT NULL, 
	level INTEGER, 
	reserved_at DATETIME, 
	receipt JSON, 
	remark JSON, 
	moved_by VARCHAR, 
	moved_at DATETIME NOT NULL, 
	CONSTRAINT pk_workflow_runs PRIMARY KEY (id), 
	CONSTRAINT uq_workflow_runs_key UNIQUE ("key")
);
INSERT INTO "workflow_runs" VALUES('RJ9Y76PQTT','reply:683b8a1b8886c1db:1:0','683b8a1b8886c1db','SUCCEEDED','booking','create_booking','U0EMP1','2030-01-07 08:00:00.000000','U0EMP1','U0EMP1',NULL,1,'{"question":{"template":"Book {resource}?","values":{"resource":"Fuji"}},"recommendation":{"template":"Book {resource} for {when}","values":{"resource":"Fuji","when":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}}},"impact":{"template":"Until this is decided, {resource} is not booked.","values":{"resource":"Fuji"}},"facts":[{"label":{"template":"Room"},"value":{"template":"{resource} ({details})","values":{"resource":"Fuji","details":{"items":[{"template":"{count} seats","values":{"count":6}},"screen"]}}}},{"label":{"template":"When"},"value":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}},{"label":{"template":"Title"},"value":"Café 會議"}],"anomalies":[],"model_reason":"Asked for.","subject":"fuji","stale_at":"2030-01-08T09:00:00Z","arguments":{"resource_id":"fuji","start":"2030-01-08T10:00:00+01:00","end":"2030-01-08T11:00:00+01:00","title":"Café 會議","attendees":null,"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z"}]}}','[]','fuji',NULL,'2030-01-08 09:00:00.000000',1,'2030-01-07 10:00:00.000000',1,0,0,0,0,'U0EMP1','person','2030-01-07 08:00:00.000000',NULL,0,2,NULL,'{"text":{"template":"{resource} is booked for {when}.","values":{"resource":"Fuji","when":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}}},"data":{"booking_id":"BWJ5DEXAMF","bookings":[["BWJ5DEXAMF","fuji","2030-01-08T09:00:00+00:00","2030-01-08T10:00:00+00:00"]]},"facts":[{"label":{"template":"Title"},"value":"Café 會議"}],"buttons":[{"label":{"template":"Add to Google Calendar"},"action":{"url":"https://calendar.google.com/calendar/render?action=TEMPLATE&text=Caf%C3%A9%20%E6%9C%83%E8%AD%B0&location=Fuji&dates=20300108T090000Z%2F20300108T100000Z"}},{"label":{"template":"Add to Outlook"},"action":{"url":"https://outlook.office.com/calendar/0/deeplink/compose?rru=addevent&subject=Caf%C3%A9%20%E6%9C%83%E8%AD%B0&location=Fuji&startdt=2030-01-08T09%3A00%3A00Z&enddt=2030-01-08T10%3A00%3A00Z"}}]}','null','steward','2030-01-07 08:00:00.000000');
INSERT INTO "workflow_runs" VALUES('RMT7X7K4X8','reply:60c6a3d9519065ee:1:0','60c6a3d9519065ee','AWAIT_CONFIRMATION','booking','create_booking','U0EMP1','2030-01-07 08:00:00.000000','U0EMP1','U0EMP1',NULL,1,'{"question":{"template":"Book {resource}?","values":{"resource":"Etna"}},"recommendation":{"template":"Book {resource} for {when}","values":{"resource":"Etna","when":{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z","zone":"Europe/Berlin"}}},"impact":{"template":"Until this is decided, {resource} is not booked.","values":{"resource":"Etna"}},"facts":[{"label":{"template":"Room"},"value":{"template":"{resource} ({details})","values":{"resource":"Etna","details":{"items":[{"template":"{count} seats","values":{"count":4}}]}}}},{"label":{"template":"When"},"value":{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z","zone":"Europe/Berlin"}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","subject":"etna","stale_at":"2030-01-08T10:00:00Z","arguments":{"resource_id":"etna","start":"2030-01-08T11:00:00+01:00","end":"2030-01-08T12:00:00+01:00","title":"Planning","attendees":null,"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z"}]}}','[]','etna',NULL,'2030-01-08 10:00:00.000000',1,'2030-01-07 10:00:00.000000',1,0,0,0,0,NULL,NULL,NULL,'2030-01-07 09:30:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000');
INSERT INTO "workflow_runs" VALUES('R5NEHGRKDT','reply:4d20090fc419fa10:1:0','4d20090fc419fa10','AWAIT_APPROVAL','boardroom','create_booking','U0EMP2','2030-01-07 08:00:00.000000','U0EMP2','U0EMP2',NULL,1,'{"question":{"template":"Book {resource}?","values":{"resource":"Boardroom"}},"recommendation":{"template":"Book {resource} for {when}","values":{"resource":"Boardroom","when":{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z","zone":"Europe/Berlin"}}},"impact":{"template":"Until this is decided, {resource} is not booked.","values":{"resource":"Boardroom"}},"facts":[{"label":{"template":"Room"},"value":{"template":"{resource} ({details})","values":{"resource":"Boardroom","details":{"items":[{"template":"{count} seats","values":{"count":20}}]}}}},{"label":{"template":"When"},"value":{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z","zone":"Europe/Berlin"}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","scenario":"boardroom","subject":"boardroom","stale_at":"2030-01-08T11:00:00Z","arguments":{"resource_id":"boardroom","start":"2030-01-08T12:00:00+01:00","end":"2030-01-08T13:00:00+01:00","title":"Planning","attendees":null,"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z"}]}}','[]','boardroom',NULL,'2030-01-08 11:00:00.000000',2,'2030-01-07 10:00:00.000000',0,0,0,0,1,NULL,NULL,NULL,'2030-01-07 10:00:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000');
INSERT INTO "workflow_runs" VALUES('RH5DCTKGA9','reply:d566da609a634e53:1:0','d566da609a634e53','AWAIT_CONFIRMATION','booking','create_booking','U0LEAD','2030-01-07 08:00:00.000000','U0LEAD','U0LEAD',NULL,1,'{"question":{"template":"Book {resource}?","values":{"resource":"Fuji"}},"recommendation":{"template":"Book {resource} for {when}","values":{"resource":"Fuji","when":{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z","zone":"Europe/Berlin"}}},"impact":{"template":"Until this is decided, {resource} is not booked.","values":{"resource":"Fuji"}},"facts":[{"label":{"template":"Room"},"value":{"template":"{resource} ({details})","values":{"resource":"Fuji","details":{"items":[{"template":"{count} seats","values":{"count":6}},"screen"]}}}},{"label":{"template":"When"},"value":{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z","zone":"Europe/Berlin"}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","subject":"fuji","stale_at":"2030-01-08T12:00:00Z","arguments":{"resource_id":"fuji","start":"2030-01-08T13:00:00+01:00","end":"2030-01-08T14:00:00+01:00","title":"Planning","attendees":null,"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z"}]}}','[]','fuji',NULL,'2030-01-08 12:00:00.000000',1,'2030-01-07 10:00:00.000000',1,0,0,0,0,NULL,NULL,NULL,'2030-01-07 09:30:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000');
INSERT INTO "workflow_runs" VALUES('RMRH73TMBX','reply:5ee50e326e5b200c:1:0','5ee50e326e5b200c','AWAIT_APPROVAL','boardroom','create_booking','U0LEAD','2030-01-07 08:00:00.000000','U0LEAD','U0LEAD',NULL,1,'{"question":{"template":"Book {resource}?","values":{"resource":"Boardroom"}},"recommendation":{"template":"Book {resource} for {when}","values":{"resource":"Boardroom","when":{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z","zone":"Europe/Berlin"}}},"impact":{"template":"Until this is decided, {resource} is not booked.","values":{"resource":"Boardroom"}},"facts":[{"label":{"template":"Room"},"value":{"template":"{resource} ({details})","values":{"resource":"Boardroom","details":{"items":[{"template":"{count} seats","values":{"count":20}}]}}}},{"label":{"template":"When"},"value":{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z","zone":"Europe/Berlin"}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","scenario":"boardroom","subject":"boardroom","stale_at":"2030-01-08T14:00:00Z","arguments":{"resource_id":"boardroom","start":"2030-01-08T15:00:00+01:00","end":"2030-01-08T16:00:00+01:00","title":"Planning","attendees":null,"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z"}]}}','[]','boardroom',NULL,'2030-01-08 14:00:00.000000',2,NULL,0,0,0,0,1,NULL,NULL,NULL,'2030-01-08 14:00:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000');
CREATE INDEX ix_audit_log_run_id ON audit_log (run_id);
CREATE INDEX ix_inbox_conversation_id_id ON inbox (conversation_id, id);
CREATE INDEX ix_inbox_due_at ON inbox (due_at);
CREATE INDEX ix_notes_conversation_id ON notes (conversation_id);
CREATE INDEX ix_outbox_about ON outbox (about);
CREATE INDEX ix_outbox_channel_due_at ON outbox (channel, due_at);
CREATE INDEX ix_outbox_due_at ON outbox (due_at);
CREATE INDEX ix_workflow_runs_conversation_id ON workflow_runs (conversation_id);
CREATE INDEX ix_workflow_runs_due_at ON workflow_runs (due_at);
CREATE INDEX ix_workflow_runs_scenario_created_at ON workflow_runs (scenario, created_at);
CREATE INDEX ix_workflow_runs_scenario_reserved_at ON workflow_runs (scenario, reserved_at);
CREATE INDEX ix_workflow_runs_state_requester ON workflow_runs (state, requester);
CREATE INDEX ix_workflow_runs_subject ON workflow_runs (subject);
CREATE INDEX ix_workflow_runs_trace_id ON workflow_runs (trace_id);
CREATE INDEX ix_state_transitions_run_id ON state_transitions (run_id);
CREATE INDEX ix_messages_conversation_id ON messages (conversation_id);
CREATE INDEX ix_model_calls_at ON model_calls (at);
CREATE INDEX ix_model_calls_trace_id ON model_calls (trace_id);
CREATE INDEX ix_exchanges_conversation_id_item_id ON exchanges (conversation_id, item_id);
CREATE INDEX ix_bookings_active ON bookings (resource_id, "end", start) WHERE status IN ('held', 'confirmed');
CREATE INDEX ix_bookings_run_id ON bookings (run_id);
CREATE INDEX ix_bookings_series_id ON bookings (series_id);
CREATE INDEX ix_bookings_start_id ON bookings (start, id);
CREATE INDEX ix_bookings_user_id_end ON bookings (user_id, "end");
CREATE TRIGGER bookings_never_overlap_on_insert BEFORE INSERT ON bookings
WHEN NEW.status IN ('held', 'confirmed') AND NEW."end" > (
    SELECT start FROM bookings
    WHERE resource_id = NEW.resource_id AND status IN ('held', 'confirmed') AND "end" > NEW.start 
    ORDER BY "end" LIMIT 1
)
BEGIN SELECT RAISE(ABORT, 'bookings_never_overlap'); END;
CREATE TRIGGER bookings_never_overlap_on_update BEFORE UPDATE ON bookings
WHEN NEW.status IN ('held', 'confirmed') AND NEW."end" > (
    SELECT start FROM bookings
    WHERE resource_id = NEW.resource_id AND status IN ('held', 'confirmed') AND "end" > NEW.start AND id != OLD.id
    ORDER BY "end" LIMIT 1
)
BEGIN SELECT RAISE(ABORT, 'bookings_never_overlap'); END;
CREATE INDEX ix_tickets_created_at ON tickets (created_at);
CREATE INDEX ix_tickets_due_at ON tickets (due_at);
CREATE INDEX ix_tickets_resolved_at ON tickets (resolved_at);
CREATE INDEX ix_tickets_trace_id ON tickets (trace_id);
CREATE INDEX ix_ticket_replies_ticket_id ON ticket_replies (ticket_id);
CREATE INDEX ix_briefings_due_at ON briefings (due_at);
CREATE INDEX ix_todos_user_id_done_at ON todos (user_id, done_at);
CREATE INDEX ix_closures_resource_id_end ON closures (resource_id, "end");
CREATE INDEX ix_booking_reminders_due_at ON booking_reminders (due_at);
CREATE INDEX ix_calendar_feeds_user_id ON calendar_feeds (user_id);
CREATE INDEX ix_waitlist_waiting_end ON waitlist (waiting, "end");
CREATE INDEX ix_inbox_user_id_sent_at ON inbox (user_id, sent_at);
CREATE INDEX ix_inbox_set_aside ON inbox (set_aside) WHERE set_aside = 1;
COMMIT;
