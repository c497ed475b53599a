BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0019');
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
INSERT INTO "audit_log" VALUES(1,'2030-01-07 08:00:00.000000','U0EMP1','requested','RTJX53MQ3F','d8885e30f393c099','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(2,'2030-01-07 08:00:00.000000','steward','asked','RTJX53MQ3F','d8885e30f393c099','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(3,'2030-01-07 08:00:00.000000','U0EMP1','confirmed','RTJX53MQ3F','d8885e30f393c099','{"version":1,"seat":"U0EMP1"}');
INSERT INTO "audit_log" VALUES(4,'2030-01-07 08:00:00.000000','steward','succeeded','RTJX53MQ3F','d8885e30f393c099','{"version":1}');
INSERT INTO "audit_log" VALUES(5,'2030-01-07 08:00:00.000000','U0EMP1','requested','RK5ZPAQMGT','e4b20e4288013a53','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(6,'2030-01-07 08:00:00.000000','steward','asked','RK5ZPAQMGT','e4b20e4288013a53','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(7,'2030-01-07 08:00:00.000000','U0EMP2','requested','RQ59FPVG6R','60c92dd66fbc9aea','{"tool":"create_booking","scenario":"boardroom"}');
INSERT INTO "audit_log" VALUES(8,'2030-01-07 08:00:00.000000','steward','asked','RQ59FPVG6R','60c92dd66fbc9aea','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(9,'2030-01-07 08:00:00.000000','U0EMP2','confirmed','RQ59FPVG6R','60c92dd66fbc9aea','{"version":1,"seat":"U0EMP2"}');
INSERT INTO "audit_log" VALUES(10,'2030-01-07 08:00:00.000000','steward','asked','RQ59FPVG6R','60c92dd66fbc9aea','{"step":"approve","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(11,'2030-01-07 08:00:00.000000','U0LEAD','requested','R3DT2JR5TJ','d916c08b80e61611','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(12,'2030-01-07 08:00:00.000000','steward','asked','R3DT2JR5TJ','d916c08b80e61611','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(13,'2030-01-07 08:00:00.000000','U0ADMIN2','ticket_opened',NULL,'15fe70b8435e40ba','{"ticket":"TJPSENF8F6","cause":"asked","signals":[],"shared":true}');
INSERT INTO "audit_log" VALUES(14,'2030-01-07 08:00:00.000000','U0LEAD','requested','RWEFEGKEEM','83cc38c0057cf8eb','{"tool":"create_booking","scenario":"boardroom"}');
INSERT INTO "audit_log" VALUES(15,'2030-01-07 08:00:00.000000','steward','asked','RWEFEGKEEM','83cc38c0057cf8eb','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(16,'2030-01-07 08:00:00.000000','U0LEAD','confirmed','RWEFEGKEEM','83cc38c0057cf8eb','{"version":1,"seat":"U0LEAD"}');
INSERT INTO "audit_log" VALUES(17,'2030-01-07 08:00:00.000000','steward','asked','RWEFEGKEEM','83cc38c0057cf8eb','{"step":"approve","level":"L2","held_by":[]}');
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
INSERT INTO "bookings" VALUES('B6PGCF8AFG','fuji','U0EMP1','2030-01-08 09:00:00.000000','2030-01-08 10:00:00.000000','Café 會議',NULL,'confirmed','RTJX53MQ3F',NULL,0,NULL,NULL,'[]');
INSERT INTO "bookings" VALUES('BRGJDQYFAS','boardroom','U0EMP2','2030-01-08 11:00:00.000000','2030-01-08 12:00:00.000000','Planning',NULL,'held','RQ59FPVG6R',NULL,0,NULL,NULL,'[]');
INSERT INTO "bookings" VALUES('BAMWAAYPBT','boardroom','U0LEAD','2030-01-08 14:00:00.000000','2030-01-08 15:00:00.000000','Planning',NULL,'held','RWEFEGKEEM',NULL,0,NULL,NULL,'[]');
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
INSERT INTO "inbox" VALUES(1,'message:D0EMP1:1894003200.000000','d8885e30f393c099','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000000"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000000',NULL,1,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(2,'message:D0EMP1:1894003200.000004','d1be798c6941cf71','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000004"}','my favourite colour is vermilion','[]','null','2030-01-07 08:00:00.000004',NULL,1,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(3,'message:D0EMP1:1894003200.000006','e4b20e4288013a53','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000006"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000006',NULL,1,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(4,'message:D0EMP2:1894003200.000009','60c92dd66fbc9aea','U0EMP2','U0EMP2','U0EMP2',NULL,'{"channel":"D0EMP2","ts":"1894003200.000009"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000009',NULL,1,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(5,'message:D0LEAD:1894003200.000014','d916c08b80e61611','U0LEAD','U0LEAD','U0LEAD',NULL,'{"channel":"D0LEAD","ts":"1894003200.000014"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000014',NULL,1,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(6,'message:D0ADMIN2:1894003200.000017','15fe70b8435e40ba','handoff:ask:U0ADMIN2','U0ADMIN2','U0ADMIN2',NULL,'{"channel":"D0ADMIN2","ts":"1894003200.000017"}','talk to a human','[]','null','2030-01-07 08:00:00.000017',NULL,0,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(7,'message:D0LEAD:1894003200.000020','83cc38c0057cf8eb','U0LEAD','U0LEAD','U0LEAD',NULL,'{"channel":"D0LEAD","ts":"1894003200.000020"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000020',NULL,1,0,0,0,1,'[]');
INSERT INTO "inbox" VALUES(8,'message:D0FAC1:1894003200.000024','da86bbb62b76df1b','U0FAC1','U0FAC1','U0FAC1',NULL,'{"channel":"D0FAC1","ts":"1894003200.000024"}','book Etna tomorrow 4-5pm','[]','null','2030-01-07 08:00:00.000024','2030-01-07 08:00:00.000000',0,0,0,0,1,'[]');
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
INSERT INTO "messages" VALUES(3,'U0EMP1',1,'user','[{"type":"tool_result","tool_use_id":"toolu_0001_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RTJX53MQ3F\",\"proposal\":\"Book Fuji for Tue, Jan 8 10:00–11:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(4,'U0EMP1',1,'assistant','[{"signature":"52ea2287161e16b2226b2fffed572a02268dd4363abb4934d6bc57eeffedbaeb","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(5,'U0EMP1',2,'user','[{"type":"text","text":"<steward>\nFrom: Emma Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\nNote: Run RTJX53MQ3F: Book Fuji for Tue, Jan 8 10:00–11:00 | Done. Approved by Emma Sample, Mon, Jan 7 09:00.\n</steward>"},{"type":"text","text":"my favourite colour is vermilion"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(6,'U0EMP1',2,'assistant','[{"signature":"1292b0b66e080fc994d73d4223ffe610a0c6486daad0797a451a39617d198e7e","thinking":"","type":"thinking"},{"text":"Noted.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(7,'U0EMP1',3,'user','[{"type":"text","text":"<steward>\nFrom: Emma Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(8,'U0EMP1',3,'assistant','[{"signature":"9aa07888aafbb063c800385672e8c8e5e42542ab0e2cd83b4eb2facd431d6205","thinking":"","type":"thinking"},{"id":"toolu_0004_0","input":{"resource_id":"etna","start":"2030-01-08T11:00:00+01:00","end":"2030-01-08T12:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(9,'U0EMP1',3,'user','[{"type":"tool_result","tool_use_id":"toolu_0004_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RK5ZPAQMGT\",\"proposal\":\"Book Etna for Tue, Jan 8 11:00–12:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(10,'U0EMP1',3,'assistant','[{"signature":"bbf9ae3650b80a300bc7fe7b0891834a683ab83b55ed30450a68bc9dccad8d13","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(11,'U0EMP2',4,'user','[{"type":"text","text":"<steward>\nFrom: Chen Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(12,'U0EMP2',4,'assistant','[{"signature":"69c004047ba5bb320d8cf7fc7e98672097636d8de68d2c03a63f51cb228ae8a8","thinking":"","type":"thinking"},{"id":"toolu_0006_0","input":{"resource_id":"boardroom","start":"2030-01-08T12:00:00+01:00","end":"2030-01-08T13:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(13,'U0EMP2',4,'user','[{"type":"tool_result","tool_use_id":"toolu_0006_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RQ59FPVG6R\",\"proposal\":\"Book Boardroom for Tue, Jan 8 12:00–13:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(14,'U0EMP2',4,'assistant','[{"signature":"352e707a8c456fd9246c21aab65739826bd37d35b87130344383b130ecc6d7ed","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(15,'U0LEAD',5,'user','[{"type":"text","text":"<steward>\nFrom: Luis Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(16,'U0LEAD',5,'assistant','[{"signature":"767a5a8ceae798faa16d0383796f7400aabc6b74cef2839a119a9ccde8ed908c","thinking":"","type":"thinking"},{"id":"toolu_0008_0","input":{"resource_id":"fuji","start":"2030-01-08T13:00:00+01:00","end":"2030-01-08T14:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(17,'U0LEAD',5,'user','[{"type":"tool_result","tool_use_id":"toolu_0008_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"R3DT2JR5TJ\",\"proposal\":\"Book Fuji for Tue, Jan 8 13:00–14:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(18,'U0LEAD',5,'assistant','[{"signature":"b5fd55b67c1c2ef41773c799ea6f1efbd582acf6375f482c64493b4025a80509","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(19,'U0LEAD',7,'user','[{"type":"text","text":"<steward>\nFrom: Luis Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\nTheir request R3DT2JR5TJ waits for the person''s confirmation: Book Fuji for Tue, Jan 8 13:00–14:00\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(20,'U0LEAD',7,'assistant','[{"signature":"95cb7cab92fd536bc8055b5c0b30aaddd4f143e5d3cac6445e90b2765e77e782","thinking":"","type":"thinking"},{"id":"toolu_0010_0","input":{"resource_id":"boardroom","start":"2030-01-08T15:00:00+01:00","end":"2030-01-08T16:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(21,'U0LEAD',7,'user','[{"type":"tool_result","tool_use_id":"toolu_0010_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RWEFEGKEEM\",\"proposal\":\"Book Boardroom for Tue, Jan 8 15:00–16:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(22,'U0LEAD',7,'assistant','[{"signature":"cb0087e90fe5b458916de9698d0cd6ce4d6e4bcc480812cc25874d190de8eaae","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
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
INSERT INTO "model_calls" VALUES(1,'d8885e30f393c099','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,84,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(2,'d8885e30f393c099','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,18,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(3,'d1be798c6941cf71','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,21,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(4,'e4b20e4288013a53','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,24,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(5,'e4b20e4288013a53','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,26,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(6,'60c92dd66fbc9aea','U0EMP2','claude-sonnet-5-6',100,20,0,0,400,12,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(7,'60c92dd66fbc9aea','U0EMP2','claude-sonnet-5-6',100,20,0,0,400,11,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(8,'d916c08b80e61611','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,28,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(9,'d916c08b80e61611','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,24,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(10,'83cc38c0057cf8eb','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,11,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(11,'83cc38c0057cf8eb','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,13,'2030-01-07 08:00:00.000000');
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
INSERT INTO "outbox" VALUES(1,'aa13832ea342c3da','U0EMP1',NULL,'U0EMP1','working','inbox:1','{"channel":"D0EMP1","ts":"1894003200.000000"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(2,'a1633a6e34391461','U0EMP1',NULL,'U0EMP1','card','RTJX53MQ3F','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',2,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','72e6781866697e13','1894003200.000001',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(3,'44d29082e089a8d8','U0EMP1',NULL,'U0EMP1','notice','answer:d8885e30f393c099','{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','582b9c40498e6ccc','1894003200.000002',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(4,'bfe01e6a79cf0faa','U0EMP1',NULL,'U0EMP1','working','inbox:2','{"channel":"D0EMP1","ts":"1894003200.000004"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(5,'c463b0ccfd9a9fa5','U0EMP1',NULL,'U0EMP1','notice','answer:d1be798c6941cf71','{"text":{"markdown":"Noted."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','d646633f4a73c089','1894003200.000005',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(6,'d199df9eff3adfed','U0EMP1',NULL,'U0EMP1','working','inbox:3','{"channel":"D0EMP1","ts":"1894003200.000006"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(7,'89c9637c6ebc4e3d','U0EMP1',NULL,'U0EMP1','card','RK5ZPAQMGT','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','1420325f7c0cd777','1894003200.000007',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(8,'bfbf81ef615ca00a','U0EMP1',NULL,'U0EMP1','notice','answer:e4b20e4288013a53','{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','582b9c40498e6ccc','1894003200.000008',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(9,'7b99030a04a8be4b','U0EMP2',NULL,'U0EMP2','working','inbox:4','{"channel":"D0EMP2","ts":"1894003200.000009"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(10,'a3f3d68b35f8fde6','U0EMP2',NULL,'U0EMP2','card','RQ59FPVG6R','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',1,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP2','691bd676bd24ee76','1894003200.000010',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(11,'f0dfa43156fed4e3','U0EMP2',NULL,'U0EMP2','notice','answer:60c92dd66fbc9aea','{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP2','582b9c40498e6ccc','1894003200.000011',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(12,'fc3c15a7151da086','C0FACILITIES',NULL,NULL,'card','RQ59FPVG6R','{"step":"approve","decision":2}',0,'2030-01-07 08:00:00.000000',1,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','C0FACILITIES','75d75f5ca8d82bb5','1894003200.000013',NULL,'U0EMP2',0,0,'[]');
INSERT INTO "outbox" VALUES(13,'72881e28c35339ae','U0LEAD',NULL,'U0LEAD','working','inbox:5','{"channel":"D0LEAD","ts":"1894003200.000014"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(14,'dfbc97a63b9d5dce','U0LEAD',NULL,'U0LEAD','card','R3DT2JR5TJ','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',1,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','d5190a8ba3a5646e','1894003200.000015',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(15,'48c41612ad933ae7','U0LEAD',NULL,'U0LEAD','notice','answer:d916c08b80e61611','{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','582b9c40498e6ccc','1894003200.000016',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(16,'73dd23d2b3028086','C0HELP',NULL,NULL,'ticket','TJPSENF8F6','{}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','C0HELP','d28ff0e412bfaea7','1894003200.000018',NULL,'U0ADMIN2',0,0,'[]');
INSERT INTO "outbox" VALUES(17,'6293234b2de56489','U0ADMIN2',NULL,'U0ADMIN2','ticket_stub','TJPSENF8F6','{}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0ADMIN2','740e13468f916382','1894003200.000019',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(18,'2fb8867b959bbb04','U0LEAD',NULL,'U0LEAD','working','inbox:7','{"channel":"D0LEAD","ts":"1894003200.000020"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(19,'514a11b9d8fdcb9e','U0LEAD',NULL,'U0LEAD','card','RWEFEGKEEM','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',1,'2030-01-07 08:00:00.000000',0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','ecf129758bc22b14','1894003200.000021',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(20,'4252a25349f73720','U0LEAD',NULL,'U0LEAD','notice','answer:83cc38c0057cf8eb','{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','582b9c40498e6ccc','1894003200.000022',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(21,'c51a3f289a187572','C0FACILITIES',NULL,NULL,'card','RWEFEGKEEM','{"step":"approve","decision":2}',0,'2030-01-07 08:00:00.000000',1,'2030-01-07 08:00:00.000000',0,NULL,NULL,NULL,NULL,NULL,NULL,'U0LEAD',0,0,'[]');
CREATE TABLE people (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	zone VARCHAR, 
	locale VARCHAR NOT NULL, 
	membership VARCHAR NOT NULL, 
	fetched_at DATETIME, 
	mode VARCHAR NOT NULL, 
	cover VARCHAR, 
	away_until DATETIME, language VARCHAR, manager VARCHAR, home_from INTEGER, 
	CONSTRAINT pk_people PRIMARY KEY (id)
);
INSERT INTO "people" VALUES('U0EMP1','Emma Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "people" VALUES('U0EMP2','Chen Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "people" VALUES('U0FAC1','Farid Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "people" VALUES('U0FAC2','Freya Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "people" VALUES('U0LEAD','Luis Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "people" VALUES('U0ADMIN2','Amir Sample','Europe/Berlin','en-US','member','2030-01-07 08:00:00.000000','ask',NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "state_transitions" VALUES(1,'RTJX53MQ3F','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(2,'RTJX53MQ3F','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(3,'RTJX53MQ3F','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(4,'RTJX53MQ3F','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(5,'RTJX53MQ3F','APPROVED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(6,'RTJX53MQ3F','EXECUTING','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(7,'RTJX53MQ3F','SUCCEEDED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(8,'RK5ZPAQMGT','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(9,'RK5ZPAQMGT','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(10,'RK5ZPAQMGT','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(11,'RK5ZPAQMGT','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(12,'RQ59FPVG6R','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(13,'RQ59FPVG6R','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(14,'RQ59FPVG6R','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(15,'RQ59FPVG6R','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(16,'RQ59FPVG6R','AWAIT_APPROVAL','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(17,'R3DT2JR5TJ','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(18,'R3DT2JR5TJ','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(19,'R3DT2JR5TJ','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(20,'R3DT2JR5TJ','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(21,'RWEFEGKEEM','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(22,'RWEFEGKEEM','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(23,'RWEFEGKEEM','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(24,'RWEFEGKEEM','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(25,'RWEFEGKEEM','AWAIT_APPROVAL','2030-01-07 08:00:00.000000');
CREATE TABLE steward_config (
	id INTEGER NOT NULL, 
	settings JSON NOT NULL, 
	admins JSON NOT NULL, 
	versions JSON NOT NULL, 
	problems JSON NOT NULL, 
	CONSTRAINT pk_steward_config PRIMARY KEY (id)
);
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
	reminders INTEGER NOT NULL, outcome VARCHAR, claimed_for VARCHAR, "group" VARCHAR, reach INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_tickets PRIMARY KEY (id)
);
INSERT INTO "tickets" VALUES('TJPSENF8F6','asked','[]',NULL,'15fe70b8435e40ba',NULL,'U0ADMIN2','2030-01-07 08:00:00.000000','{"text":"","facts":[{"label":{"template":"Message"},"value":"talk to a human","wide":true}]}',1,NULL,NULL,NULL,NULL,'2030-01-07 10:00:00.000000',0,NULL,NULL,NULL,0);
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
INSERT INTO "votes" VALUES('RTJX53MQ3F',1,'confirm','U0EMP1','U0EMP1','2030-01-07 08:00:00.000000','',0);
INSERT INTO "votes" VALUES('RQ59FPVG6R',1,'confirm','U0EMP2','U0EMP2','2030-01-07 08:00:00.000000','',0);
INSERT INTO "votes" VALUES('RWEFEGKEEM',1,'confirm','U0LEAD','U0LEAD','2030-01-07 08:00:00.000000','',0);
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
INSERT INTO "workflow_runs" VALUES('RTJX53MQ3F','reply:d8885e30f393c099:1:0','d8885e30f393c099','SUCCEEDED','booking','create_booking','U0EMP1','2030-01-07 08:00:00.000000','U0EMP1','U0EMP1',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Fuji","when":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Fuji","when":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":6}},"screen"],"with_and":false}},{"label":{"template":"Title"},"value":"Café 會議"}],"anomalies":[],"model_reason":"Asked for.","subject":"fuji","stale_at":"2030-01-08T09:00:00Z","arguments":{"resource_id":"fuji","start":"2030-01-08T10:00:00+01:00","end":"2030-01-08T11:00:00+01:00","title":"Café 會議","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z"}]}}','[]','fuji',NULL,'2030-01-08 09:00:00.000000',1,'2030-01-07 10:00:00.000000',1,0,0,0,0,'U0EMP1','person','2030-01-07 08:00:00.000000',NULL,0,2,NULL,'{"text":{"template":"{resource} is booked for {when}.","values":{"resource":"Fuji","when":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}}},"data":{"booking_id":"B6PGCF8AFG","bookings":[["B6PGCF8AFG","fuji","2030-01-08T09:00:00+00:00","2030-01-08T10:00:00+00:00"]]},"facts":[{"label":{"template":"Title"},"value":"Café 會議"}],"buttons":[{"label":{"template":"Add to Google Calendar"},"action":{"url":"https://calendar.google.com/calendar/render?action=TEMPLATE&text=Caf%C3%A9%20%E6%9C%83%E8%AD%B0&location=Fuji&dates=20300108T090000Z%2F20300108T100000Z"}},{"label":{"template":"Add to Outlook"},"action":{"url":"https://outlook.office.com/calendar/0/deeplink/compose?rru=addevent&subject=Caf%C3%A9%20%E6%9C%83%E8%AD%B0&location=Fuji&startdt=2030-01-08T09%3A00%3A00Z&enddt=2030-01-08T10%3A00%3A00Z"}}]}','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','0.2.0',NULL,'[]',0,0,'[]','',NULL);
INSERT INTO "workflow_runs" VALUES('RK5ZPAQMGT','reply:e4b20e4288013a53:1:0','e4b20e4288013a53','AWAIT_CONFIRMATION','booking','create_booking','U0EMP1','2030-01-07 08:00:00.000000','U0EMP1','U0EMP1',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Etna","when":{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Etna","when":{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":4}}],"with_and":false}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","subject":"etna","stale_at":"2030-01-08T10:00:00Z","arguments":{"resource_id":"etna","start":"2030-01-08T11:00:00+01:00","end":"2030-01-08T12:00:00+01:00","title":"Planning","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z"}]}}','[]','etna',NULL,'2030-01-08 10:00:00.000000',1,'2030-01-07 10:00:00.000000',1,0,0,0,0,NULL,NULL,NULL,'2030-01-07 09:30:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000006','0.2.0','2030-01-07 08:01:00.000000','[]',0,0,'[]','',NULL);
INSERT INTO "workflow_runs" VALUES('RQ59FPVG6R','reply:60c92dd66fbc9aea:1:0','60c92dd66fbc9aea','AWAIT_APPROVAL','boardroom','create_booking','U0EMP2','2030-01-07 08:00:00.000000','U0EMP2','U0EMP2',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Boardroom","when":{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Boardroom","when":{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":20}}],"with_and":false}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","scenario":"boardroom","subject":"boardroom","stale_at":"2030-01-08T11:00:00Z","arguments":{"resource_id":"boardroom","start":"2030-01-08T12:00:00+01:00","end":"2030-01-08T13:00:00+01:00","title":"Planning","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z"}]}}','[]','boardroom',NULL,'2030-01-08 11:00:00.000000',2,'2030-01-07 10:00:00.000000',0,0,0,0,1,NULL,NULL,NULL,'2030-01-07 10:00:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000012','0.2.0','2030-01-07 08:01:00.000000','[]',0,0,'[]','',NULL);
INSERT INTO "workflow_runs" VALUES('R3DT2JR5TJ','reply:d916c08b80e61611:1:0','d916c08b80e61611','AWAIT_CONFIRMATION','booking','create_booking','U0LEAD','2030-01-07 08:00:00.000000','U0LEAD','U0LEAD',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Fuji","when":{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Fuji","when":{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":6}},"screen"],"with_and":false}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","subject":"fuji","stale_at":"2030-01-08T12:00:00Z","arguments":{"resource_id":"fuji","start":"2030-01-08T13:00:00+01:00","end":"2030-01-08T14:00:00+01:00","title":"Planning","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z"}]}}','[]','fuji',NULL,'2030-01-08 12:00:00.000000',1,'2030-01-07 10:00:00.000000',0,0,0,0,0,NULL,NULL,NULL,'2030-01-07 09:30:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000014','0.2.0','2030-01-07 08:01:00.000000','[]',0,0,'[]','',NULL);
INSERT INTO "workflow_runs" VALUES('RWEFEGKEEM','reply:83cc38c0057cf8eb:1:0','83cc38c0057cf8eb','AWAIT_APPROVAL','boardroom','create_booking','U0LEAD','2030-01-07 08:00:00.000000','U0LEAD','U0LEAD',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Boardroom","when":{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Boardroom","when":{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":20}}],"with_and":false}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","scenario":"boardroom","subject":"boardroom","stale_at":"2030-01-08T14:00:00Z","arguments":{"resource_id":"boardroom","start":"2030-01-08T15:00:00+01:00","end":"2030-01-08T16:00:00+01:00","title":"Planning","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z"}]}}','[]','boardroom',NULL,'2030-01-08 14:00:00.000000',2,NULL,0,0,0,0,1,NULL,NULL,NULL,'2030-01-08 14:00:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000023','0.2.0','2030-01-07 08:01:00.000000','[]',0,0,'[]','',NULL);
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
