BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0013');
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
INSERT INTO "audit_log" VALUES(1,'2030-01-07 08:00:00.000000','U0EMP1','requested','RH5T2KJJZ3','2caa2f3def771416','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(2,'2030-01-07 08:00:00.000000','steward','asked','RH5T2KJJZ3','2caa2f3def771416','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(3,'2030-01-07 08:00:00.000000','U0EMP1','confirmed','RH5T2KJJZ3','2caa2f3def771416','{"version":1,"seat":"U0EMP1"}');
INSERT INTO "audit_log" VALUES(4,'2030-01-07 08:00:00.000000','steward','succeeded','RH5T2KJJZ3','2caa2f3def771416','{"version":1}');
INSERT INTO "audit_log" VALUES(5,'2030-01-07 08:00:00.000000','U0EMP1','requested','RE5B485A6V','8b0a68dd53ba1d6b','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(6,'2030-01-07 08:00:00.000000','steward','asked','RE5B485A6V','8b0a68dd53ba1d6b','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(7,'2030-01-07 08:00:00.000000','U0EMP2','requested','RQDQNMBX8H','23d43185f67efe23','{"tool":"create_booking","scenario":"boardroom"}');
INSERT INTO "audit_log" VALUES(8,'2030-01-07 08:00:00.000000','steward','asked','RQDQNMBX8H','23d43185f67efe23','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(9,'2030-01-07 08:00:00.000000','U0EMP2','confirmed','RQDQNMBX8H','23d43185f67efe23','{"version":1,"seat":"U0EMP2"}');
INSERT INTO "audit_log" VALUES(10,'2030-01-07 08:00:00.000000','steward','asked','RQDQNMBX8H','23d43185f67efe23','{"step":"approve","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(11,'2030-01-07 08:00:00.000000','U0LEAD','requested','RDBV7VMET4','d2e023eba5c04e72','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(12,'2030-01-07 08:00:00.000000','steward','asked','RDBV7VMET4','d2e023eba5c04e72','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(13,'2030-01-07 08:00:00.000000','U0ADMIN2','ticket_opened',NULL,'8aeb58e62565a0ae','{"ticket":"TBYCHG9VCS","cause":"asked","signals":[],"shared":true}');
INSERT INTO "audit_log" VALUES(14,'2030-01-07 08:00:00.000000','U0LEAD','requested','R3SNP6KG7X','4cf5e7e9f782413b','{"tool":"create_booking","scenario":"boardroom"}');
INSERT INTO "audit_log" VALUES(15,'2030-01-07 08:00:00.000000','steward','asked','R3SNP6KG7X','4cf5e7e9f782413b','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(16,'2030-01-07 08:00:00.000000','U0LEAD','confirmed','R3SNP6KG7X','4cf5e7e9f782413b','{"version":1,"seat":"U0LEAD"}');
INSERT INTO "audit_log" VALUES(17,'2030-01-07 08:00:00.000000','steward','asked','R3SNP6KG7X','4cf5e7e9f782413b','{"step":"approve","level":"L2","held_by":[]}');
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
INSERT INTO "bookings" VALUES('BWAZ3Z8PSC','fuji','U0EMP1','2030-01-08 09:00:00.000000','2030-01-08 10:00:00.000000','Café 會議',NULL,'confirmed','RH5T2KJJZ3',NULL,0,NULL,NULL,'[]');
INSERT INTO "bookings" VALUES('BQK8EVMPYM','boardroom','U0EMP2','2030-01-08 11:00:00.000000','2030-01-08 12:00:00.000000','Planning',NULL,'held','RQDQNMBX8H',NULL,0,NULL,NULL,'[]');
INSERT INTO "bookings" VALUES('B7FX95HDKT','boardroom','U0LEAD','2030-01-08 14:00:00.000000','2030-01-08 15:00:00.000000','Planning',NULL,'held','R3SNP6KG7X',NULL,0,NULL,NULL,'[]');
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
INSERT INTO "conversations" VALUES('U0EMP1','460b03867a3ab11e',0,NULL);
INSERT INTO "conversations" VALUES('U0EMP2','460b03867a3ab11e',0,NULL);
INSERT INTO "conversations" VALUES('U0LEAD','460b03867a3ab11e',0,NULL);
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
	set_aside BOOLEAN NOT NULL, refused BOOLEAN DEFAULT 0 NOT NULL, cleared BOOLEAN DEFAULT 0 NOT NULL, is_request BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT pk_inbox PRIMARY KEY (id), 
	CONSTRAINT uq_inbox_key UNIQUE ("key")
);
INSERT INTO "inbox" VALUES(1,'message:D0EMP1:1894003200.000000','2caa2f3def771416','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000000"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000000',NULL,1,0,0,0,1);
INSERT INTO "inbox" VALUES(2,'message:D0EMP1:1894003200.000004','f216c32c66964540','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000004"}','my favourite colour is vermilion','[]','null','2030-01-07 08:00:00.000004',NULL,1,0,0,0,1);
INSERT INTO "inbox" VALUES(3,'message:D0EMP1:1894003200.000006','8b0a68dd53ba1d6b','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000006"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000006',NULL,1,0,0,0,1);
INSERT INTO "inbox" VALUES(4,'message:D0EMP2:1894003200.000009','23d43185f67efe23','U0EMP2','U0EMP2','U0EMP2',NULL,'{"channel":"D0EMP2","ts":"1894003200.000009"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000009',NULL,1,0,0,0,1);
INSERT INTO "inbox" VALUES(5,'message:D0LEAD:1894003200.000014','d2e023eba5c04e72','U0LEAD','U0LEAD','U0LEAD',NULL,'{"channel":"D0LEAD","ts":"1894003200.000014"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000014',NULL,1,0,0,0,1);
INSERT INTO "inbox" VALUES(6,'message:D0ADMIN2:1894003200.000017','8aeb58e62565a0ae','handoff:ask:U0ADMIN2','U0ADMIN2','U0ADMIN2',NULL,'{"channel":"D0ADMIN2","ts":"1894003200.000017"}','talk to a human','[]','null','2030-01-07 08:00:00.000017',NULL,0,0,0,0,1);
INSERT INTO "inbox" VALUES(7,'message:D0LEAD:1894003200.000020','4cf5e7e9f782413b','U0LEAD','U0LEAD','U0LEAD',NULL,'{"channel":"D0LEAD","ts":"1894003200.000020"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000020',NULL,1,0,0,0,1);
INSERT INTO "inbox" VALUES(8,'message:D0FAC1:1894003200.000024','1566ba99ca3d1916','U0FAC1','U0FAC1','U0FAC1',NULL,'{"channel":"D0FAC1","ts":"1894003200.000024"}','book Etna tomorrow 4-5pm','[]','null','2030-01-07 08:00:00.000024','2030-01-07 08:00:00.000000',0,0,0,0,1);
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
INSERT INTO "messages" VALUES(2,'U0EMP1',1,'assistant','[{"signature":"440f7b444250afbe56c03cece228de721f580674077648662ea9e015e464b440","thinking":"","type":"thinking"},{"id":"toolu_0001_0","input":{"resource_id":"fuji","start":"2030-01-08T10:00:00+01:00","end":"2030-01-08T11:00:00+01:00","title":"Café 會議","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(3,'U0EMP1',1,'user','[{"type":"tool_result","tool_use_id":"toolu_0001_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RH5T2KJJZ3\",\"proposal\":\"Book Fuji for Tue, Jan 8 10:00–11:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(4,'U0EMP1',1,'assistant','[{"signature":"188280864d836b785fb8250afc56781127502d5114e9c2d69d4e1e44b4f7b0bd","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(5,'U0EMP1',2,'user','[{"type":"text","text":"<steward>\nFrom: Emma Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\nNote: Run RH5T2KJJZ3: Book Fuji for Tue, Jan 8 10:00–11:00 | Done. Approved by Emma Sample, Mon, Jan 7 09:00.\n</steward>"},{"type":"text","text":"my favourite colour is vermilion"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(6,'U0EMP1',2,'assistant','[{"signature":"9eb2505bd5f641ee6e2cf7daf6bb633748fd9b9d24774eea8071018f10ad54f0","thinking":"","type":"thinking"},{"text":"Noted.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(7,'U0EMP1',3,'user','[{"type":"text","text":"<steward>\nFrom: Emma Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(8,'U0EMP1',3,'assistant','[{"signature":"b21de80f46d9f7420dadc7a47df864f35428f3f44c1a7bfb4ad87a74c03783ee","thinking":"","type":"thinking"},{"id":"toolu_0004_0","input":{"resource_id":"etna","start":"2030-01-08T11:00:00+01:00","end":"2030-01-08T12:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(9,'U0EMP1',3,'user','[{"type":"tool_result","tool_use_id":"toolu_0004_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RE5B485A6V\",\"proposal\":\"Book Etna for Tue, Jan 8 11:00–12:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(10,'U0EMP1',3,'assistant','[{"signature":"cae3ef33e8b26a8c129aa3427c070d0f7da73dc0d5162b6869de3eb02fc418fa","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(11,'U0EMP2',4,'user','[{"type":"text","text":"<steward>\nFrom: Chen Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(12,'U0EMP2',4,'assistant','[{"signature":"7ada12e7f25be2b2e97ca8ca483c79e908d8ddab3ee576e7c4376af61b500fb3","thinking":"","type":"thinking"},{"id":"toolu_0006_0","input":{"resource_id":"boardroom","start":"2030-01-08T12:00:00+01:00","end":"2030-01-08T13:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(13,'U0EMP2',4,'user','[{"type":"tool_result","tool_use_id":"toolu_0006_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RQDQNMBX8H\",\"proposal\":\"Book Boardroom for Tue, Jan 8 12:00–13:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(14,'U0EMP2',4,'assistant','[{"signature":"855007b633b79b510425ac17081a9d7e7d365a46de74850af9acdbcfb67b289d","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(15,'U0LEAD',5,'user','[{"type":"text","text":"<steward>\nFrom: Luis Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(16,'U0LEAD',5,'assistant','[{"signature":"7d70710be9490f3a64b0145abe8420b4c46354ebc5ea6500291acbdd3c60281b","thinking":"","type":"thinking"},{"id":"toolu_0008_0","input":{"resource_id":"fuji","start":"2030-01-08T13:00:00+01:00","end":"2030-01-08T14:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(17,'U0LEAD',5,'user','[{"type":"tool_result","tool_use_id":"toolu_0008_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RDBV7VMET4\",\"proposal\":\"Book Fuji for Tue, Jan 8 13:00–14:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(18,'U0LEAD',5,'assistant','[{"signature":"a3cb50c5a31a6b1ad81bd409d2116393174f14f4d21123c5d8da0d1ce761ab5f","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(19,'U0LEAD',7,'user','[{"type":"text","text":"<steward>\nFrom: Luis Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(20,'U0LEAD',7,'assistant','[{"signature":"31c9913cf5a1d5030e1f6c0f4e4f09fda1a43b96c503f04e9582c14e8c97c30a","thinking":"","type":"thinking"},{"id":"toolu_0010_0","input":{"resource_id":"boardroom","start":"2030-01-08T15:00:00+01:00","end":"2030-01-08T16:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(21,'U0LEAD',7,'user','[{"type":"tool_result","tool_use_id":"toolu_0010_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"R3SNP6KG7X\",\"proposal\":\"Book Boardroom for Tue, Jan 8 15:00–16:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(22,'U0LEAD',7,'assistant','[{"signature":"1169c6f9157712e6a78b188db46baa6b932ef4c4aa1c43058c777fe44734f565","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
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
INSERT INTO "model_calls" VALUES(1,'2caa2f3def771416','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,194,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(2,'2caa2f3def771416','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,36,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(3,'f216c32c66964540','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,50,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(4,'8b0a68dd53ba1d6b','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,34,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(5,'8b0a68dd53ba1d6b','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,21,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(6,'23d43185f67efe23','U0EMP2','claude-sonnet-5-6',100,20,0,0,400,14,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(7,'23d43185f67efe23','U0EMP2','claude-sonnet-5-6',100,20,0,0,400,33,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(8,'d2e023eba5c04e72','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,25,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(9,'d2e023eba5c04e72','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,25,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(10,'4cf5e7e9f782413b','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,19,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(11,'4cf5e7e9f782413b','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,19,'2030-01-07 08:00:00.000000');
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
INSERT INTO "outbox" VALUES(1,'1dd7fbab49818e6f','U0EMP1',NULL,'U0EMP1','working','inbox:1','{"channel":"D0EMP1","ts":"1894003200.000000"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(2,'dc1d5dc474a1a3d0','U0EMP1',NULL,'U0EMP1','card','RH5T2KJJZ3','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',2,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','ec1ca1b891c84874','1894003200.000001',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(3,'4a46015f1a260630','U0EMP1',NULL,'U0EMP1','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','582b9c40498e6ccc','1894003200.000002',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(4,'fd37d1d0b0d3f84a','U0EMP1',NULL,'U0EMP1','working','inbox:2','{"channel":"D0EMP1","ts":"1894003200.000004"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(5,'92c620ba058f2c55','U0EMP1',NULL,'U0EMP1','notice',NULL,'{"text":{"markdown":"Noted."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','d646633f4a73c089','1894003200.000005',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(6,'b40dfa3d0fb47dc3','U0EMP1',NULL,'U0EMP1','working','inbox:3','{"channel":"D0EMP1","ts":"1894003200.000006"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(7,'ef5bef238f9f6f9f','U0EMP1',NULL,'U0EMP1','card','RE5B485A6V','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','0fa6043b5432258d','1894003200.000007',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(8,'3e97e537d04d18ef','U0EMP1',NULL,'U0EMP1','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','582b9c40498e6ccc','1894003200.000008',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(9,'8db2ebde0ae49d51','U0EMP2',NULL,'U0EMP2','working','inbox:4','{"channel":"D0EMP2","ts":"1894003200.000009"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(10,'67be400ca56b0178','U0EMP2',NULL,'U0EMP2','card','RQDQNMBX8H','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',1,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP2','7e31d2fedf315b7a','1894003200.000010',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(11,'ff4e19bec37462b0','U0EMP2',NULL,'U0EMP2','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP2','582b9c40498e6ccc','1894003200.000011',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(12,'5f8234fc65da17e3','C0FACILITIES',NULL,NULL,'card','RQDQNMBX8H','{"step":"approve","decision":2}',0,'2030-01-07 08:00:00.000000',1,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','C0FACILITIES','45a4cb67a7a4f878','1894003200.000013',NULL,'U0EMP2',0,0,'[]');
INSERT INTO "outbox" VALUES(13,'c7753301f0f8ed96','U0LEAD',NULL,'U0LEAD','working','inbox:5','{"channel":"D0LEAD","ts":"1894003200.000014"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(14,'cc5a4eb271308710','U0LEAD',NULL,'U0LEAD','card','RDBV7VMET4','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',1,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','4df1942447da84d6','1894003200.000015',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(15,'5bcc3dfdbfcced92','U0LEAD',NULL,'U0LEAD','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','582b9c40498e6ccc','1894003200.000016',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(16,'b5ba1000dc0176d9','C0HELP',NULL,NULL,'ticket','TBYCHG9VCS','{}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','C0HELP','c9e3937e050fabed','1894003200.000018',NULL,'U0ADMIN2',0,0,'[]');
INSERT INTO "outbox" VALUES(17,'c49d342fc1d3ee99','U0ADMIN2',NULL,'U0ADMIN2','ticket_stub','TBYCHG9VCS','{}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0ADMIN2','5abeb4fe7b65c76f','1894003200.000019',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(18,'6c14948d1babe8b1','U0LEAD',NULL,'U0LEAD','working','inbox:7','{"channel":"D0LEAD","ts":"1894003200.000020"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(19,'c452e3b06c0a40a5','U0LEAD',NULL,'U0LEAD','card','R3SNP6KG7X','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',1,'2030-01-07 08:00:00.000000',0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','42bbc22c62f35368','1894003200.000021',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(20,'48a6be88af72401d','U0LEAD',NULL,'U0LEAD','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','582b9c40498e6ccc','1894003200.000022',NULL,NULL,0,0,'[]');
INSERT INTO "outbox" VALUES(21,'8f50af5c228b1889','C0FACILITIES',NULL,NULL,'card','R3SNP6KG7X','{"step":"approve","decision":2}',0,'2030-01-07 08:00:00.000000',1,'2030-01-07 08:00:00.000000',0,NULL,NULL,NULL,NULL,NULL,NULL,'U0LEAD',0,0,'[]');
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
INSERT INTO "state_transitions" VALUES(1,'RH5T2KJJZ3','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(2,'RH5T2KJJZ3','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(3,'RH5T2KJJZ3','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(4,'RH5T2KJJZ3','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(5,'RH5T2KJJZ3','APPROVED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(6,'RH5T2KJJZ3','EXECUTING','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(7,'RH5T2KJJZ3','SUCCEEDED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(8,'RE5B485A6V','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(9,'RE5B485A6V','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(10,'RE5B485A6V','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(11,'RE5B485A6V','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(12,'RQDQNMBX8H','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(13,'RQDQNMBX8H','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(14,'RQDQNMBX8H','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(15,'RQDQNMBX8H','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(16,'RQDQNMBX8H','AWAIT_APPROVAL','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(17,'RDBV7VMET4','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(18,'RDBV7VMET4','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(19,'RDBV7VMET4','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(20,'RDBV7VMET4','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(21,'R3SNP6KG7X','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(22,'R3SNP6KG7X','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(23,'R3SNP6KG7X','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(24,'R3SNP6KG7X','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(25,'R3SNP6KG7X','AWAIT_APPROVAL','2030-01-07 08:00:00.000000');
CREATE TABLE steward_deferred_requests (
	id INTEGER NOT NULL, 
	user_id VARCHAR NOT NULL, 
	body VARCHAR NOT NULL, 
	due_at DATETIME NOT NULL, 
	attempts INTEGER NOT NULL, 
	CONSTRAINT pk_steward_deferred_requests PRIMARY KEY (id)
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
INSERT INTO "tickets" VALUES('TBYCHG9VCS','asked','[]',NULL,'8aeb58e62565a0ae',NULL,'U0ADMIN2','2030-01-07 08:00:00.000000','{"text":"","facts":[{"label":{"template":"Message"},"value":"talk to a human","wide":true}]}',1,NULL,NULL,NULL,NULL,'2030-01-07 10:00:00.000000',0,NULL,NULL);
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
INSERT INTO "votes" VALUES('RH5T2KJJZ3',1,'confirm','U0EMP1','U0EMP1','2030-01-07 08:00:00.000000');
INSERT INTO "votes" VALUES('RQDQNMBX8H',1,'confirm','U0EMP2','U0EMP2','2030-01-07 08:00:00.000000');
INSERT INTO "votes" VALUES('R3SNP6KG7X',1,'confirm','U0LEAD','U0LEAD','2030-01-07 08:00:00.000000');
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
	moved_at DATETIME NOT NULL, heard_at DATETIME, release VARCHAR, check_at DATETIME, revisions JSON DEFAULT '[]' NOT NULL, by_staff BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_workflow_runs PRIMARY KEY (id), 
	CONSTRAINT uq_workflow_runs_key UNIQUE ("key")
);
INSERT INTO "workflow_runs" VALUES('RH5T2KJJZ3','reply:2caa2f3def771416:1:0','2caa2f3def771416','SUCCEEDED','booking','create_booking','U0EMP1','2030-01-07 08:00:00.000000','U0EMP1','U0EMP1',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Fuji","when":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Fuji","when":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":6}},"screen"],"with_and":false}},{"label":{"template":"Title"},"value":"Café 會議"}],"anomalies":[],"model_reason":"Asked for.","subject":"fuji","stale_at":"2030-01-08T09:00:00Z","arguments":{"resource_id":"fuji","start":"2030-01-08T10:00:00+01:00","end":"2030-01-08T11:00:00+01:00","title":"Café 會議","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z"}]}}','[]','fuji',NULL,'2030-01-08 09:00:00.000000',1,'2030-01-07 10:00:00.000000',1,0,0,0,0,'U0EMP1','person','2030-01-07 08:00:00.000000',NULL,0,2,NULL,'{"text":{"template":"{resource} is booked for {when}.","values":{"resource":"Fuji","when":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}}},"data":{"booking_id":"BWAZ3Z8PSC","bookings":[["BWAZ3Z8PSC","fuji","2030-01-08T09:00:00+00:00","2030-01-08T10:00:00+00:00"]]},"facts":[{"label":{"template":"Title"},"value":"Café 會議"}],"buttons":[{"label":{"template":"Add to Google Calendar"},"action":{"url":"https://calendar.google.com/calendar/render?action=TEMPLATE&text=Caf%C3%A9%20%E6%9C%83%E8%AD%B0&location=Fuji&dates=20300108T090000Z%2F20300108T100000Z"}},{"label":{"template":"Add to Outlook"},"action":{"url":"https://outlook.office.com/calendar/0/deeplink/compose?rru=addevent&subject=Caf%C3%A9%20%E6%9C%83%E8%AD%B0&location=Fuji&startdt=2030-01-08T09%3A00%3A00Z&enddt=2030-01-08T10%3A00%3A00Z"}}]}','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','0.2.0',NULL,'[]',0);
INSERT INTO "workflow_runs" VALUES('RE5B485A6V','reply:8b0a68dd53ba1d6b:1:0','8b0a68dd53ba1d6b','AWAIT_CONFIRMATION','booking','create_booking','U0EMP1','2030-01-07 08:00:00.000000','U0EMP1','U0EMP1',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Etna","when":{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Etna","when":{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":4}}],"with_and":false}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","subject":"etna","stale_at":"2030-01-08T10:00:00Z","arguments":{"resource_id":"etna","start":"2030-01-08T11:00:00+01:00","end":"2030-01-08T12:00:00+01:00","title":"Planning","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z"}]}}','[]','etna',NULL,'2030-01-08 10:00:00.000000',1,'2030-01-07 10:00:00.000000',1,0,0,0,0,NULL,NULL,NULL,'2030-01-07 09:30:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000006','0.2.0','2030-01-07 08:01:00.000000','[]',0);
INSERT INTO "workflow_runs" VALUES('RQDQNMBX8H','reply:23d43185f67efe23:1:0','23d43185f67efe23','AWAIT_APPROVAL','boardroom','create_booking','U0EMP2','2030-01-07 08:00:00.000000','U0EMP2','U0EMP2',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Boardroom","when":{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Boardroom","when":{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":20}}],"with_and":false}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","scenario":"boardroom","subject":"boardroom","stale_at":"2030-01-08T11:00:00Z","arguments":{"resource_id":"boardroom","start":"2030-01-08T12:00:00+01:00","end":"2030-01-08T13:00:00+01:00","title":"Planning","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z"}]}}','[]','boardroom',NULL,'2030-01-08 11:00:00.000000',2,'2030-01-07 10:00:00.000000',0,0,0,0,1,NULL,NULL,NULL,'2030-01-07 10:00:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000009','0.2.0','2030-01-07 08:01:00.000000','[]',0);
INSERT INTO "workflow_runs" VALUES('RDBV7VMET4','reply:d2e023eba5c04e72:1:0','d2e023eba5c04e72','AWAIT_CONFIRMATION','booking','create_booking','U0LEAD','2030-01-07 08:00:00.000000','U0LEAD','U0LEAD',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Fuji","when":{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Fuji","when":{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":6}},"screen"],"with_and":false}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","subject":"fuji","stale_at":"2030-01-08T12:00:00Z","arguments":{"resource_id":"fuji","start":"2030-01-08T13:00:00+01:00","end":"2030-01-08T14:00:00+01:00","title":"Planning","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z"}]}}','[]','fuji',NULL,'2030-01-08 12:00:00.000000',1,'2030-01-07 10:00:00.000000',0,0,0,0,0,NULL,NULL,NULL,'2030-01-07 09:30:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000014','0.2.0','2030-01-07 08:01:00.000000','[]',0);
INSERT INTO "workflow_runs" VALUES('R3SNP6KG7X','reply:4cf5e7e9f782413b:1:0','4cf5e7e9f782413b','AWAIT_APPROVAL','boardroom','create_booking','U0LEAD','2030-01-07 08:00:00.000000','U0LEAD','U0LEAD',NULL,1,'{"question":{"template":"Book {resource} for {when}?","values":{"count":1,"resource":"Boardroom","when":{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z","zone":"Europe/Berlin"}}},"recommendation":{"template":"Book {resource} for {when}","values":{"count":1,"resource":"Boardroom","when":{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z","zone":"Europe/Berlin"}}},"facts":[{"label":{"template":"Room"},"value":{"items":[{"template":"{count} seats","values":{"count":20}}],"with_and":false}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","scenario":"boardroom","subject":"boardroom","stale_at":"2030-01-08T14:00:00Z","arguments":{"resource_id":"boardroom","start":"2030-01-08T15:00:00+01:00","end":"2030-01-08T16:00:00+01:00","title":"Planning","attendees":null,"features":[],"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z"}]}}','[]','boardroom',NULL,'2030-01-08 14:00:00.000000',2,NULL,0,0,0,0,1,NULL,NULL,NULL,'2030-01-08 14:00:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000020','0.2.0','2030-01-07 08:01:00.000000','[]',0);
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
COMMIT;
