BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0017');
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
INSERT INTO "audit_log" VALUES(1,'2030-01-07 08:00:00.000000','U0EMP1','requested','RFJN7Q8B6Z','7b8232585a538ba2','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(2,'2030-01-07 08:00:00.000000','steward','asked','RFJN7Q8B6Z','7b8232585a538ba2','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(3,'2030-01-07 08:00:00.000000','U0EMP1','confirmed','RFJN7Q8B6Z','7b8232585a538ba2','{"version":1,"seat":"U0EMP1"}');
INSERT INTO "audit_log" VALUES(4,'2030-01-07 08:00:00.000000','steward','succeeded','RFJN7Q8B6Z','7b8232585a538ba2','{"version":1}');
INSERT INTO "audit_log" VALUES(5,'2030-01-07 08:00:00.000000','U0EMP1','requested','RN5KD4BKFT','62567c29d95383e4','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(6,'2030-01-07 08:00:00.000000','steward','asked','RN5KD4BKFT','62567c29d95383e4','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(7,'2030-01-07 08:00:00.000000','U0EMP2','requested','RQ4K3HHSRR','114bb20a709cde05','{"tool":"create_booking","scenario":"boardroom"}');
INSERT INTO "audit_log" VALUES(8,'2030-01-07 08:00:00.000000','steward','asked','RQ4K3HHSRR','114bb20a709cde05','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(9,'2030-01-07 08:00:00.000000','U0EMP2','confirmed','RQ4K3HHSRR','114bb20a709cde05','{"version":1,"seat":"U0EMP2"}');
INSERT INTO "audit_log" VALUES(10,'2030-01-07 08:00:00.000000','steward','asked','RQ4K3HHSRR','114bb20a709cde05','{"step":"approve","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(11,'2030-01-07 08:00:00.000000','U0LEAD','requested','RTGY436Q69','34e532dc5d2869a1','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(12,'2030-01-07 08:00:00.000000','steward','asked','RTGY436Q69','34e532dc5d2869a1','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(13,'2030-01-07 08:00:00.000000','U0ADMIN2','ticket_opened',NULL,'59604271901c342c','{"ticket":"TCH9QK3XDC","cause":"asked","signals":[],"shared":true}');
INSERT INTO "audit_log" VALUES(14,'2030-01-07 08:00:00.000000','U0LEAD','requested','RC54XMH4NX','3245c393d023c0e3','{"tool":"create_booking","scenario":"boardroom"}');
INSERT INTO "audit_log" VALUES(15,'2030-01-07 08:00:00.000000','steward','asked','RC54XMH4NX','3245c393d023c0e3','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(16,'2030-01-07 08:00:00.000000','U0LEAD','confirmed','RC54XMH4NX','3245c393d023c0e3','{"version":1,"seat":"U0LEAD"}');
INSERT INTO "audit_log" VALUES(17,'2030-01-07 08:00:00.000000','steward','asked','RC54XMH4NX','3245c393d023c0e3','{"step":"approve","level":"L2","held_by":[]}');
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
	reminded_of DATETIME, features JSON DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_bookings PRIMARY KEY (id), 
	CONSTRAINT ck_bookings_ends_after_start CHECK ("end" > start), 
	CONSTRAINT fk_bookings_resource_id FOREIGN KEY(resource_id) REFERENCES resources (id)
);
INSERT INTO "bookings" VALUES('BR8CFKB3MN','fuji','U0EMP1','2030-01-08 09:00:00.000000','2030-01-08 10:00:00.000000','Café 會議',NULL,'confirmed','RFJN7Q8B6Z',NULL,0,NULL,NULL,'[]');
INSERT INTO "bookings" VALUES('B3Q5W4BHYR','boardroom','U0EMP2','2030-01-08 11:00:00.000000','2030-01-08 12:00:00.000000','Planning',NULL,'held','RQ4K3HHSRR',NULL,0,NULL,NULL,'[]');
INSERT INTO "bookings" VALUES('BY38B9N2T4','boardroom','U0LEAD','2030-01-08 14:00:00.000000','2030-01-08 15:00:00.000000','Planning',NULL,'held','RC54XMH4NX',NULL,0,NULL,NULL,'[]');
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
	answering INTEGER, to_be_cleared BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_conversations PRIMARY KEY (id)
);
INSERT INTO "conversations" VALUES('U0EMP1','28a2e88bf66894df',0,NULL,0);
INSERT INTO "conversations" VALUES('U0EMP2','28a2e88bf66894df',0,NULL,0);
INSERT INTO "conversations" VALUES('U0LEAD','28a2e88bf66894df',0,NULL,0);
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
	told_to_wait BOOLEAN NOT NULL, asked_back BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_exchanges PRIMARY KEY (item_id), 
	CONSTRAINT fk_exchanges_item_id FOREIGN KEY(item_id) REFERENCES inbox (id) ON DELETE CASCADE
);
INSERT INTO "exchanges" VALUES(1,'U0EMP1','2030-01-07 08:00:00.000000',1,0,2,1,800,0,'[]',0,NULL,0,0,0);
INSERT INTO "exchanges" VALUES(2,'U0EMP1','2030-01-07 08:00:00.000000',1,0,1,0,400,0,'[]',0,NULL,0,0,0);
INSERT INTO "exchanges" VALUES(3,'U0EMP1','2030-01-07 08:00:00.000000',1,0,2,1,800,0,'[]',0,NULL,0,0,0);
INSERT INTO "exchanges" VALUES(4,'U0EMP2','2030-01-07 08:00:00.000000',1,0,2,1,800,0,'[]',0,NULL,0,0,0);
INSERT INTO "exchanges" VALUES(5,'U0LEAD','2030-01-07 08:00:00.000000',1,0,2,1,800,0,'[]',0,NULL,0,0,0);
INSERT INTO "exchanges" VALUES(7,'U0LEAD','2030-01-07 08:00:00.000000',1,0,2,1,800,0,'[]',0,NULL,0,0,0);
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
	set_aside BOOLEAN NOT NULL, refused BOOLEAN DEFAULT 0 NOT NULL, cleared BOOLEAN DEFAULT 0 NOT NULL, is_request BOOLEAN DEFAULT 1 NOT NULL, attachments JSON DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_inbox PRIMARY KEY (id), 
	CONSTRAINT uq_inbox_key UNIQUE ("key")
);
INSERT INTO "inbox" VALUES(1,'message:D0EMP1:1894003200.000000','7b8232585a538ba2','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000000"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000000',NULL,1,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(2,'message:D0EMP1:1894003200.000004','41c726ed705b661b','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000004"}','my favourite colour is vermilion','[]','null','2030-01-07 08:00:00.000004',NULL,1,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(3,'message:D0EMP1:1894003200.000006','62567c29d95383e4','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000006"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000006',NULL,1,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(4,'message:D0EMP2:1894003200.000009','114bb20a709cde05','U0EMP2','U0EMP2','U0EMP2',NULL,'{"channel":"D0EMP2","ts":"1894003200.000009"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000009',NULL,1,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(5,'message:D0LEAD:1894003200.000014','34e532dc5d2869a1','U0LEAD','U0LEAD','U0LEAD',NULL,'{"channel":"D0LEAD","ts":"1894003200.000014"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000014',NULL,1,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(6,'message:D0ADMIN2:1894003200.000017','59604271901c342c','handoff:ask:U0ADMIN2','U0ADMIN2','U0ADMIN2',NULL,'{"channel":"D0ADMIN2","ts":"1894003200.000017"}','talk to a human','[]','null','2030-01-07 08:00:00.000017',NULL,0,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(7,'message:D0LEAD:1894003200.000020','3245c393d023c0e3','U0LEAD','U0LEAD','U0LEAD',NULL,'{"channel":"D0LEAD","ts":"1894003200.000020"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000020',NULL,1,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(8,'message:D0FAC1:1894003200.000024','d16af279a52e969a','U0FAC1','U0FAC1','U0FAC1',NULL,'{"channel":"D0FAC1","ts":"1894003200.000024"}','book Etna tomorrow 4-5pm','[]','null','2030-01-07 08:00:00.000024','2030-01-07 08:00:00.000000',0,0,0,0,1,'[]');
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
INSERT INTO "messages" VALUES(2,'U0EMP1',1,'assistant','[{"signature":"33a1ec79d727beafbb57791a9c64974db96af30631cd1483e0c41ca0621e4a2d","thinking":"","type":"thinking"},{"id":"toolu_0001_0","input":{"resource_id":"fuji","start":"2030-01-08T10:00:00+01:00","end":"2030-01-08T11:00:00+01:00","title":"Café 會議","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(3,'U0EMP1',1,'user','[{"type":"tool_result","tool_use_id":"toolu_0001_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RFJN7Q8B6Z\",\"proposal\":\"Book Fuji for Tue, Jan 8 10:00–11:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(4,'U0EMP1',1,'assistant','[{"signature":"aeccca1f69609a36bacfac7f08c3f3038f7bfb446aa51c57c7d1d6479d2c9415","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(5,'U0EMP1',2,'user','[{"type":"text","text":"<steward>\nFrom: Emma Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\nNote: Run RFJN7Q8B6Z: Book Fuji for Tue, Jan 8 10:00–11:00 | Done. Approved by Emma Sample, Mon, Jan 7 09:00.\n</steward>"},{"type":"text","text":"my favourite colour is vermilion"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(6,'U0EMP1',2,'assistant','[{"signature":"0c529f9c76096d960eee7d4d5748d84b34fb245b93af2b0a1022862a0be8b4a6","thinking":"","type":"thinking"},{"text":"Noted.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(7,'U0EMP1',3,'user','[{"type":"text","text":"<steward>\nFrom: Emma Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(8,'U0EMP1',3,'assistant','[{"signature":"ebd6e3eaf5a2adffd6eb165b7a90c0b175bfa7265575b09f3ad657a4d32afb76","thinking":"","type":"thinking"},{"id":"toolu_0004_0","input":{"resource_id":"etna","start":"2030-01-08T11:00:00+01:00","end":"2030-01-08T12:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(9,'U0EMP1',3,'user','[{"type":"tool_result","tool_use_id":"toolu_0004_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RN5KD4BKFT\",\"proposal\":\"Book Etna for Tue, Jan 8 11:00–12:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(10,'U0EMP1',3,'assistant','[{"signature":"79c3bfe0cb681f267feaa46503ec4695f3b3bfb32a5bb58491a12819a92d09f6","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(11,'U0EMP2',4,'user','[{"type":"text","text":"<steward>\nFrom: Chen Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(12,'U0EMP2',4,'assistant','[{"signature":"69c004047ba5bb320d8cf7fc7e98672097636d8de68d2c03a63f51cb228ae8a8","thinking":"","type":"thinking"},{"id":"toolu_0006_0","input":{"resource_id":"boardroom","start":"2030-01-08T12:00:00+01:00","end":"2030-01-08T13:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(13,'U0EMP2',4,'user','[{"type":"tool_result","tool_use_id":"toolu_0006_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RQ4K3HHSRR\",\"proposal\":\"Book Boardroom for Tue, Jan 8 12:00–13:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(14,'U0EMP2',4,'assistant','[{"signature":"e801064f512a7d3bc46fb989a4341a06c9c09e12f30c8b0e951e3ee30027e816","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(15,'U0LEAD',5,'user','[{"type":"text","text":"<steward>\nFrom: Luis Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(16,'U0LEAD',5,'assistant','[{"signature":"767a5a8ceae798faa16d0383796f7400aabc6b74cef2839a119a9ccde8ed908c","thinking":"","type":"thinking"},{"id":"toolu_0008_0","input":{"resource_id":"fuji","start":"2030-01-08T13:00:00+01:00","end":"2030-01-08T14:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(17,'U0LEAD',5,'user','[{"type":"tool_result","tool_use_id":"toolu_0008_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RTGY436Q69\",\"proposal\":\"Book Fuji for Tue, Jan 8 13:00–14:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(18,'U0LEAD',5,'assistant','[{"signature":"9efdacbd478b96cd2275d395b3d5660777fc5a59c0a24ed8a3b7cb29b3c3d9ce","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(19,'U0LEAD',7,'user','[{"type":"text","text":"<steward>\nFrom: Luis Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\nTheir request RTGY436Q69 waits for the person''s confirmation: Book Fuji for Tue, Jan 8 13:00–14:00\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(20,'U0LEAD',7,'assistant','[{"signature":"43dbfe794bfeb78462832a4e729a8a0e152f54f05cb89c6a9fb733399cfdb499","thinking":"","type":"thinking"},{"id":"toolu_0010_0","input":{"resource_id":"boardroom","start":"2030-01-08T15:00:00+01:00","end":"2030-01-08T16:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(21,'U0LEAD',7,'user','[{"type":"tool_result","tool_use_id":"toolu_0010_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RC54XMH4NX\",\"proposal\":\"Book Boardroom for Tue, Jan 8 15:00–16:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(22,'U0LEAD',7,'assistant','[{"signature":"e90d17e60226ac2b334f9761bdcb344b9abf5ee635d4dcbcd8a3495f0a11888e","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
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
INSERT INTO "model_calls" VALUES(1,'7b8232585a538ba2','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,165,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(2,'7b8232585a538ba2','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,50,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(3,'41c726ed705b661b','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,12,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(4,'62567c29d95383e4','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,23,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(5,'62567c29d95383e4','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,25,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(6,'114bb20a709cde05','U0EMP2','claude-sonnet-5-6',100,20,0,0,400,7,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(7,'114bb20a709cde05','U0EMP2','claude-sonnet-5-6',100,20,0,0,400,19,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(8,'34e532dc5d2869a1','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,27,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(9,'34e532dc5d2869a1','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,16,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(10,'3245c393d023c0e3','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,24,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(11,'3245c393d023c0e3','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,24,'2030-01-07 08:00:00.000000');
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
	error VARCHAR, requester VARCHAR, turn INTEGER DEFAULT '0' NOT NULL, urgent BOOLEAN DEFAULT 0 NOT NULL, parts JSON DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_outbox PRIMARY KEY (id)
);
INSERT INTO "outbox" VALUES(1,'a355bc38203da9ad','U0EMP1',NULL,'U0EMP1','working','inbox:1','{"channel":"D0EMP1","ts":"1894003200.000000"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(2,'7bcd6de71613a824','U0EMP1',NULL,'U0EMP1','card','RFJN7Q8B6Z','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',2,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','62406be2f65ddcba','1894003200.000001',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(3,'fa4eee7608226ae1','U0EMP1',NULL,'U0EMP1','notice','answer:7b8232585a538ba2','{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','582b9c40498e6ccc','1894003200.000002',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(4,'b498d4c11155fdf2','U0EMP1',NULL,'U0EMP1','working','inbox:2','{"channel":"D0EMP1","ts":"1894003200.000004"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(5,'7983e8223fc88fad','U0EMP1',NULL,'U0EMP1','notice','answer:41c726ed705b661b','{"text":{"markdown":"Noted."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','d646633f4a73c089','1894003200.000005',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(6,'1f6d1f263c780673','U0EMP1',NULL,'U0EMP1','working','inbox:3','{"channel":"D0EMP1","ts":"1894003200.000006"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(7,'503213e86848dc3c','U0EMP1',NULL,'U0EMP1','card','RN5KD4BKFT','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','13b663966a8954e3','1894003200.000007',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(8,'70e118febadc0ceb','U0EMP1',NULL,'U0EMP1','notice','answer:62567c29d95383e4','{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','582b9c40498e6ccc','1894003200.000008',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(9,'bcb89ad170af9f5e','U0EMP2',NULL,'U0EMP2','working','inbox:4','{"channel":"D0EMP2","ts":"1894003200.000009"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(10,'71a5fe05c985b1b5','U0EMP2',NULL,'U0EMP2','card','RQ4K3HHSRR','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',1,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP2','ed3fbf8c7385728e','1894003200.000010',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(11,'9a5d351334acf6bd','U0EMP2',NULL,'U0EMP2','notice','answer:114bb20a709cde05','{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP2','582b9c40498e6ccc','1894003200.000011',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(12,'6a9bc58d55103478','C0FACILITIES',NULL,NULL,'card','RQ4K3HHSRR','{"step":"approve","decision":2}',0,'2030-01-07 08:00:00.000000',1,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','C0FACILITIES','4b1204ec77ad6f5d','1894003200.000013',NULL,'U0EMP2',0,0,'[]');
INSERT INTO "outbox" VALUES(13,'04b2b39a8f09e2e5','U0LEAD',NULL,'U0LEAD','working','inbox:5','{"channel":"D0LEAD","ts":"1894003200.000014"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(14,'8e002bd5ab30b63f','U0LEAD',NULL,'U0LEAD','card','RTGY436Q69','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',1,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','a75a7d01c5b86d22','1894003200.000015',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(15,'6202d0ae2877ba42','U0LEAD',NULL,'U0LEAD','notice','answer:34e532dc5d2869a1','{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','582b9c40498e6ccc','1894003200.000016',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(16,'9cac344034398e8d','C0HELP',NULL,NULL,'ticket','TCH9QK3XDC','{}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','C0HELP','cc1dbe7006a230cb','1894003200.000018',NULL,'U0ADMIN2',0,0,'[]');
INSERT INTO "outbox" VALUES(17,'77543e382aa855de','U0ADMIN2',NULL,'U0ADMIN2','ticket_stub','TCH9QK3XDC','{}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0ADMIN2','e666f7229e55825f','1894003200.000019',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(18,'84156bbec4461a45','U0LEAD',NULL,'U0LEAD','working','inbox:7','{"channel":"D0LEAD","ts":"1894003200.000020"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(19,'18fc15803279afc5','U0LEAD',NULL,'U0LEAD','card','RC54XMH4NX','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',1,'2030-01-07 08:00:00.000000',0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','91936491f62d3a9c','1894003200.000021',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(20,'a0445a49cd4a46ab','U0LEAD',NULL,'U0LEAD','notice','answer:3245c393d023c0e3','{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','582b9c40498e6ccc','1894003200.000022',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(21,'1de814752c84df1c','C0FACILITIES',NULL,NULL,'card','RC54XMH4NX','{"step":"approve","decision":2}',0,'2030-01-07 08:00:00.000000',1,'2030-01-07 08:00:00.000000',0,NULL,NULL,NULL,NULL,NULL,NULL,'U0LEAD',0,0,'[]');
CREATE TABLE people (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	zone VARCHAR, 
	locale VARCHAR NOT NULL, 
	membership VARCHAR NOT NULL, 
	fetched_at DATETIME, 
	mode VARCHAR NOT NULL, 
	cover VARCHAR, 
	away_until DATETIME, language VARCHAR, manager VARCHAR, 
	CONSTRAINT pk_people PRIMARY KEY (id)
);
INSERT INTO "people" VALUES('U0EMP1','Emma Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL,NULL,NULL);
INSERT INTO "people" VALUES('U0EMP2','Chen Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL,NULL,NULL);
INSERT INTO "people" VALUES('U0FAC1','Farid Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL,NULL,NULL);
INSERT INTO "people" VALUES('U0FAC2','Freya Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL,NULL,NULL);
INSERT INTO "people" VALUES('U0LEAD','Luis Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL,NULL,NULL);
INSERT INTO "people" VALUES('U0ADMIN2','Amir Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL,NULL,NULL);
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
	retired BOOLEAN NOT NULL, revision INTEGER, 
	CONSTRAINT pk_resources PRIMARY KEY (id)
);
INSERT INTO "resources" VALUES('fuji','Fuji','room',6,'["screen"]','[]',NULL,NULL,NULL,1,0,1);
INSERT INTO "resources" VALUES('etna','Etna','room',4,'[]','[]',NULL,NULL,NULL,1,0,1);
INSERT INTO "resources" VALUES('boardroom','Boardroom','room',20,'[]','[]',NULL,NULL,'boardroom',1,0,1);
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
INSERT INTO "state_transitions" VALUES(1,'RFJN7Q8B6Z','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(2,'RFJN7Q8B6Z','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(3,'RFJN7Q8B6Z','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(4,'RFJN7Q8B6Z','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(5,'RFJN7Q8B6Z','APPROVED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(6,'RFJN7Q8B6Z','EXECUTING','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(7,'RFJN7Q8B6Z','SUCCEEDED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(8,'RN5KD4BKFT','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(9,'RN5KD4BKFT','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(10,'RN5KD4BKFT','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(11,'RN5KD4BKFT','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(12,'RQ4K3HHSRR','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(13,'RQ4K3HHSRR','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(14,'RQ4K3HHSRR','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(15,'RQ4K3HHSRR','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(16,'RQ4K3HHSRR','AWAIT_APPROVAL','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(17,'RTGY436Q69','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(18,'RTGY436Q69','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(19,'RTGY436Q69','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(20,'RTGY436Q69','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(21,'RC54XMH4NX','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(22,'RC54XMH4NX','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(23,'RC54XMH4NX','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(24,'RC54XMH4NX','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(25,'RC54XMH4NX','AWAIT_APPROVAL','2030-01-07 08:00:00.000000');
CREATE TABLE steward_deferred_requests (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id VARCHAR NOT NULL, 
	body VARCHAR NOT NULL, 
	due_at DATETIME NOT NULL, 
	attempts INTEGER NOT NULL
);
CREATE TABLE steward_memories (
	id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_steward_memories PRIMARY KEY (id)
);
CREATE TABLE steward_reminders (
	id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	is_sent BOOLEAN NOT NULL, 
	CONSTRAINT pk_steward_reminders PRIMARY KEY (id)
);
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
	reminders INTEGER NOT NULL, outcome VARCHAR, claimed_for VARCHAR, 
	CONSTRAINT pk_tickets PRIMARY KEY (id)
);
INSERT INTO "tickets" VALUES('TCH9QK3XDC','asked','[]',NULL,'59604271901c342c',NULL,'U0ADMIN2','2030-01-07 08:00:00.000000','{"text":"","facts":[{"label":{"template":"Message"},"value":"talk to a human","wide":true}]}',1,NULL,NULL,NULL,NULL,'2030-01-07 10:00:00.000000',0,NULL,NULL);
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
	at DATETIME NOT NULL, stage VARCHAR DEFAULT '' NOT NULL, reach INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_votes PRIMARY KEY (run_id, version, step, seat), 
	CONSTRAINT fk_votes_run_id FOREIGN KEY(run_id) REFERENCES workflow_runs (id)
);
INSERT INTO "votes" VALUES('RFJN7Q8B6Z',1,'confirm','U0EMP1','U0EMP1','2030-01-07 08:00:00.000000','',0);
INSERT INTO "votes" VALUES('RQ4K3HHSRR',1,'confirm','U0EMP2','U0EMP2','2030-01-07 08:00:00.000000','',0);
INSERT INTO "votes" VALUES('RC54XMH4NX',1,'confirm','U0LEAD','U0LEAD','2030-01-07 08:00:00.000000','',0);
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
	moved_at DATETIME NOT NULL, heard_at DATETIME, release VARCHAR, check_at DATETIME, revisions JSON DEFAULT '[]' NOT NULL, by_staff BOOLEAN DEFAULT 0 NOT NULL, guessed BOOLEAN DEFAULT 0 NOT NULL, questions JSON DEFAULT '[]' NOT NULL, stage VARCHAR DEFAULT '' NOT NULL, paused_until DATETIME, 
	CONSTRAINT pk_workflow_runs PRIMARY KEY (id), 
	CONSTRAINT uq_workflow_runs_key UNIQUE ("key")
);
INSERT INTO "workflow_runs" VALUES('RFJN7Q8B6Z','reply:7b8232585a538ba2:1:0','7b8232585a538ba2','SUCCEEDED','booking','create_booking','U0EMP1','2030-01-07 08:00:00.000000','U0EMP1','U0EMP1',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Fuji","when":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Fuji","when":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":6}},"screen"],"with_and":false}},{"label":{"template":"Title"},"value":"Café 會議"}],"anomalies":[],"model_reason":"Asked for.","subject":"fuji","stale_at":"2030-01-08T09:00:00Z","arguments":{"resource_id":"fuji","start":"2030-01-08T10:00:00+01:00","end":"2030-01-08T11:00:00+01:00","title":"Café 會議","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z"}]}}','[]','fuji',NULL,'2030-01-08 09:00:00.000000',1,'2030-01-07 10:00:00.000000',1,0,0,0,0,'U0EMP1','person','2030-01-07 08:00:00.000000',NULL,0,2,NULL,'{"text":{"template":"{resource} is booked for {when}.","values":{"resource":"Fuji","when":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}}},"data":{"booking_id":"BR8CFKB3MN","bookings":[["BR8CFKB3MN","fuji","2030-01-08T09:00:00+00:00","2030-01-08T10:00:00+00:00"]]},"facts":[{"label":{"template":"Title"},"value":"Café 會議"}],"buttons":[{"label":{"template":"Add to Google Calendar"},"action":{"url":"https://calendar.google.com/calendar/render?action=TEMPLATE&text=Caf%C3%A9%20%E6%9C%83%E8%AD%B0&location=Fuji&dates=20300108T090000Z%2F20300108T100000Z"}},{"label":{"template":"Add to Outlook"},"action":{"url":"https://outlook.office.com/calendar/0/deeplink/compose?rru=addevent&subject=Caf%C3%A9%20%E6%9C%83%E8%AD%B0&location=Fuji&startdt=2030-01-08T09%3A00%3A00Z&enddt=2030-01-08T10%3A00%3A00Z"}}]}','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','0.2.0',NULL,'[]',0,0,'[]','',NULL);
INSERT INTO "workflow_runs" VALUES('RN5KD4BKFT','reply:62567c29d95383e4:1:0','62567c29d95383e4','AWAIT_CONFIRMATION','booking','create_booking','U0EMP1','2030-01-07 08:00:00.000000','U0EMP1','U0EMP1',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Etna","when":{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Etna","when":{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":4}}],"with_and":false}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","subject":"etna","stale_at":"2030-01-08T10:00:00Z","arguments":{"resource_id":"etna","start":"2030-01-08T11:00:00+01:00","end":"2030-01-08T12:00:00+01:00","title":"Planning","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z"}]}}','[]','etna',NULL,'2030-01-08 10:00:00.000000',1,'2030-01-07 10:00:00.000000',1,0,0,0,0,NULL,NULL,NULL,'2030-01-07 09:30:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000006','0.2.0','2030-01-07 08:01:00.000000','[]',0,0,'[]','',NULL);
INSERT INTO "workflow_runs" VALUES('RQ4K3HHSRR','reply:114bb20a709cde05:1:0','114bb20a709cde05','AWAIT_APPROVAL','boardroom','create_booking','U0EMP2','2030-01-07 08:00:00.000000','U0EMP2','U0EMP2',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Boardroom","when":{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Boardroom","when":{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":20}}],"with_and":false}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","scenario":"boardroom","subject":"boardroom","stale_at":"2030-01-08T11:00:00Z","arguments":{"resource_id":"boardroom","start":"2030-01-08T12:00:00+01:00","end":"2030-01-08T13:00:00+01:00","title":"Planning","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z"}]}}','[]','boardroom',NULL,'2030-01-08 11:00:00.000000',2,'2030-01-07 10:00:00.000000',0,0,0,0,1,NULL,NULL,NULL,'2030-01-07 10:00:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000012','0.2.0','2030-01-07 08:01:00.000000','[]',0,0,'[]','',NULL);
INSERT INTO "workflow_runs" VALUES('RTGY436Q69','reply:34e532dc5d2869a1:1:0','34e532dc5d2869a1','AWAIT_CONFIRMATION','booking','create_booking','U0LEAD','2030-01-07 08:00:00.000000','U0LEAD','U0LEAD',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Fuji","when":{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Fuji","when":{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":6}},"screen"],"with_and":false}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","subject":"fuji","stale_at":"2030-01-08T12:00:00Z","arguments":{"resource_id":"fuji","start":"2030-01-08T13:00:00+01:00","end":"2030-01-08T14:00:00+01:00","title":"Planning","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z"}]}}','[]','fuji',NULL,'2030-01-08 12:00:00.000000',1,'2030-01-07 10:00:00.000000',0,0,0,0,0,NULL,NULL,NULL,'2030-01-07 09:30:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000014','0.2.0','2030-01-07 08:01:00.000000','[]',0,0,'[]','',NULL);
INSERT INTO "workflow_runs" VALUES('RC54XMH4NX','reply:3245c393d023c0e3:1:0','3245c393d023c0e3','AWAIT_APPROVAL','boardroom','create_booking','U0LEAD','2030-01-07 08:00:00.000000','U0LEAD','U0LEAD',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Boardroom","when":{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Boardroom","when":{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":20}}],"with_and":false}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","scenario":"boardroom","subject":"boardroom","stale_at":"2030-01-08T14:00:00Z","arguments":{"resource_id":"boardroom","start":"2030-01-08T15:00:00+01:00","end":"2030-01-08T16:00:00+01:00","title":"Planning","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z"}]}}','[]','boardroom',NULL,'2030-01-08 14:00:00.000000',2,NULL,0,0,0,0,1,NULL,NULL,NULL,'2030-01-08 14:00:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000023','0.2.0','2030-01-07 08:01:00.000000','[]',0,0,'[]','',NULL);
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
CREATE INDEX ix_workflow_runs_check_at ON workflow_runs (check_at) WHERE check_at IS NOT NULL;
CREATE INDEX ix_workflow_runs_subject_check_at ON workflow_runs (subject, check_at) WHERE check_at IS NOT NULL;
CREATE INDEX ix_people_away_until ON people (away_until);
CREATE INDEX ix_outbox_ts ON outbox (ts);
CREATE INDEX ix_outbox_thread_ts ON outbox (thread_ts);
CREATE INDEX ix_steward_deferred_requests_user_id ON steward_deferred_requests (user_id);
CREATE INDEX ix_outbox_channel_turn ON outbox (channel, turn) WHERE requester IS NOT NULL AND due_at IS NOT NULL AND ts IS NULL;
CREATE INDEX ix_outbox_channel_requester_turn ON outbox (channel, requester, turn) WHERE requester IS NOT NULL AND due_at IS NOT NULL AND ts IS NULL;
CREATE INDEX ix_workflow_runs_created_at_id ON workflow_runs (created_at, id);
CREATE INDEX ix_resources_revision ON resources (revision);
CREATE INDEX ix_steward_memories_user_id ON steward_memories (user_id);
CREATE INDEX ix_steward_reminders_is_sent_at ON steward_reminders (is_sent, at);
CREATE INDEX ix_steward_reminders_user_id ON steward_reminders (user_id);
DELETE FROM "sqlite_sequence";
COMMIT;
