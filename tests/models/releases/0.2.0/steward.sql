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
INSERT INTO "audit_log" VALUES(1,'2030-01-07 08:00:00.000000','U0EMP1','requested','RDVVN8936Y','b033e572024e868e','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(2,'2030-01-07 08:00:00.000000','steward','asked','RDVVN8936Y','b033e572024e868e','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(3,'2030-01-07 08:00:00.000000','U0EMP1','confirmed','RDVVN8936Y','b033e572024e868e','{"version":1,"seat":"U0EMP1"}');
INSERT INTO "audit_log" VALUES(4,'2030-01-07 08:00:00.000000','steward','succeeded','RDVVN8936Y','b033e572024e868e','{"version":1}');
INSERT INTO "audit_log" VALUES(5,'2030-01-07 08:00:00.000000','U0EMP1','requested','R5M47YKKJR','33327dc1130fd631','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(6,'2030-01-07 08:00:00.000000','steward','asked','R5M47YKKJR','33327dc1130fd631','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(7,'2030-01-07 08:00:00.000000','U0EMP2','requested','REW7EQVGV5','bdbaddc720f83cf5','{"tool":"create_booking","scenario":"boardroom"}');
INSERT INTO "audit_log" VALUES(8,'2030-01-07 08:00:00.000000','steward','asked','REW7EQVGV5','bdbaddc720f83cf5','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(9,'2030-01-07 08:00:00.000000','U0EMP2','confirmed','REW7EQVGV5','bdbaddc720f83cf5','{"version":1,"seat":"U0EMP2"}');
INSERT INTO "audit_log" VALUES(10,'2030-01-07 08:00:00.000000','steward','asked','REW7EQVGV5','bdbaddc720f83cf5','{"step":"approve","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(11,'2030-01-07 08:00:00.000000','U0LEAD','requested','RXY6NEZCT7','b8316bbd4693b376','{"tool":"create_booking","scenario":"booking"}');
INSERT INTO "audit_log" VALUES(12,'2030-01-07 08:00:00.000000','steward','asked','RXY6NEZCT7','b8316bbd4693b376','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(13,'2030-01-07 08:00:00.000000','U0ADMIN2','ticket_opened',NULL,'ff9d12ae748aae57','{"ticket":"TFMSJ666S3","cause":"asked","signals":[],"shared":true}');
INSERT INTO "audit_log" VALUES(14,'2030-01-07 08:00:00.000000','U0LEAD','requested','RR9TPFF76V','591d6dfc4577e29d','{"tool":"create_booking","scenario":"boardroom"}');
INSERT INTO "audit_log" VALUES(15,'2030-01-07 08:00:00.000000','steward','asked','RR9TPFF76V','591d6dfc4577e29d','{"step":"confirm","level":"L2","held_by":[]}');
INSERT INTO "audit_log" VALUES(16,'2030-01-07 08:00:00.000000','U0LEAD','confirmed','RR9TPFF76V','591d6dfc4577e29d','{"version":1,"seat":"U0LEAD"}');
INSERT INTO "audit_log" VALUES(17,'2030-01-07 08:00:00.000000','steward','asked','RR9TPFF76V','591d6dfc4577e29d','{"step":"approve","level":"L2","held_by":[]}');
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
INSERT INTO "bookings" VALUES('B74E9KBJRN','fuji','U0EMP1','2030-01-08 09:00:00.000000','2030-01-08 10:00:00.000000','Café 會議',NULL,'confirmed','RDVVN8936Y',NULL,0,NULL,NULL);
INSERT INTO "bookings" VALUES('BADT8NJYWN','boardroom','U0EMP2','2030-01-08 11:00:00.000000','2030-01-08 12:00:00.000000','Planning',NULL,'held','REW7EQVGV5',NULL,0,NULL,NULL);
INSERT INTO "bookings" VALUES('B5AT3X394D','boardroom','U0LEAD','2030-01-08 14:00:00.000000','2030-01-08 15:00:00.000000','Planning',NULL,'held','RR9TPFF76V',NULL,0,NULL,NULL);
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
INSERT INTO "conversations" VALUES('U0EMP1','a348dcf2b0c92393',0,NULL);
INSERT INTO "conversations" VALUES('U0EMP2','a348dcf2b0c92393',0,NULL);
INSERT INTO "conversations" VALUES('U0LEAD','a348dcf2b0c92393',0,NULL);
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
INSERT INTO "inbox" VALUES(1,'message:D0EMP1:1894003200.000000','b033e572024e868e','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000000"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000000',NULL,1,0,0,0);
INSERT INTO "inbox" VALUES(2,'message:D0EMP1:1894003200.000005','ef832b3d2961c89c','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000005"}','my favourite colour is vermilion','[]','null','2030-01-07 08:00:00.000005',NULL,1,0,0,0);
INSERT INTO "inbox" VALUES(3,'message:D0EMP1:1894003200.000007','33327dc1130fd631','U0EMP1','U0EMP1','U0EMP1',NULL,'{"channel":"D0EMP1","ts":"1894003200.000007"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000007',NULL,1,0,0,0);
INSERT INTO "inbox" VALUES(4,'message:D0EMP2:1894003200.000010','bdbaddc720f83cf5','U0EMP2','U0EMP2','U0EMP2',NULL,'{"channel":"D0EMP2","ts":"1894003200.000010"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000010',NULL,1,0,0,0);
INSERT INTO "inbox" VALUES(5,'message:D0LEAD:1894003200.000015','b8316bbd4693b376','U0LEAD','U0LEAD','U0LEAD',NULL,'{"channel":"D0LEAD","ts":"1894003200.000015"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000015',NULL,1,0,0,0);
INSERT INTO "inbox" VALUES(6,'message:D0ADMIN2:1894003200.000018','ff9d12ae748aae57','handoff:ask:U0ADMIN2','U0ADMIN2','U0ADMIN2',NULL,'{"channel":"D0ADMIN2","ts":"1894003200.000018"}','talk to a human','[]','null','2030-01-07 08:00:00.000018',NULL,0,0,0,0);
INSERT INTO "inbox" VALUES(7,'message:D0LEAD:1894003200.000021','591d6dfc4577e29d','U0LEAD','U0LEAD','U0LEAD',NULL,'{"channel":"D0LEAD","ts":"1894003200.000021"}','somewhere to sit and plan','[]','null','2030-01-07 08:00:00.000021',NULL,1,0,0,0);
INSERT INTO "inbox" VALUES(8,'message:D0FAC1:1894003200.000025','9c4c9109cf4bbd83','U0FAC1','U0FAC1','U0FAC1',NULL,'{"channel":"D0FAC1","ts":"1894003200.000025"}','book Etna tomorrow 4-5pm','[]','null','2030-01-07 08:00:00.000025','2030-01-07 08:00:00.000000',0,0,0,0);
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
INSERT INTO "messages" VALUES(2,'U0EMP1',1,'assistant','[{"signature":"c20faf9a2405ef64aab4370511106e678e81be184ae19e0a43bf01f2fe955363","thinking":"","type":"thinking"},{"id":"toolu_0001_0","input":{"resource_id":"fuji","start":"2030-01-08T10:00:00+01:00","end":"2030-01-08T11:00:00+01:00","title":"Café 會議","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(3,'U0EMP1',1,'user','[{"type":"tool_result","tool_use_id":"toolu_0001_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RDVVN8936Y\",\"proposal\":\"Book Fuji for Tue, Jan 8 10:00–11:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(4,'U0EMP1',1,'assistant','[{"signature":"4a2975835fae7becdb9da3b8cfe52120842389f0a1cc0cfba9608165afff9248","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(5,'U0EMP1',2,'user','[{"type":"text","text":"<steward>\nFrom: Emma Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\nNote: Run RDVVN8936Y: Book Fuji for Tue, Jan 8 10:00–11:00 | Done. Approved by Emma Sample, Mon, Jan 7 09:00.\n</steward>"},{"type":"text","text":"my favourite colour is vermilion"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(6,'U0EMP1',2,'assistant','[{"signature":"8b769332f7b0a37bc7d30814e1d38e6ce235dc4f3f7f5b1c288879cd9baa0ad5","thinking":"","type":"thinking"},{"text":"Noted.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(7,'U0EMP1',3,'user','[{"type":"text","text":"<steward>\nFrom: Emma Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(8,'U0EMP1',3,'assistant','[{"signature":"98787dc08a6cc47a958d54edecc719af8007549188e8bd0b3bfb287339902cf3","thinking":"","type":"thinking"},{"id":"toolu_0004_0","input":{"resource_id":"etna","start":"2030-01-08T11:00:00+01:00","end":"2030-01-08T12:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(9,'U0EMP1',3,'user','[{"type":"tool_result","tool_use_id":"toolu_0004_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"R5M47YKKJR\",\"proposal\":\"Book Etna for Tue, Jan 8 11:00–12:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(10,'U0EMP1',3,'assistant','[{"signature":"a92ce967f7da3b2da065ae2c4e24c1b61df350dcbccc0439de562a30b16474db","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(11,'U0EMP2',4,'user','[{"type":"text","text":"<steward>\nFrom: Chen Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(12,'U0EMP2',4,'assistant','[{"signature":"8404b9495c55ef6f6494d82b66aef8b32f26bf64810d0024e2c8f8e345324617","thinking":"","type":"thinking"},{"id":"toolu_0006_0","input":{"resource_id":"boardroom","start":"2030-01-08T12:00:00+01:00","end":"2030-01-08T13:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(13,'U0EMP2',4,'user','[{"type":"tool_result","tool_use_id":"toolu_0006_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"REW7EQVGV5\",\"proposal\":\"Book Boardroom for Tue, Jan 8 12:00–13:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(14,'U0EMP2',4,'assistant','[{"signature":"a3250bf306595dddbcb82b180d4bc416ddf8bb6335cea6c8e59e0dfc890b4d11","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(15,'U0LEAD',5,'user','[{"type":"text","text":"<steward>\nFrom: Luis Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(16,'U0LEAD',5,'assistant','[{"signature":"d5287353a019d1af6f9a62eeba4637be5a04d757f0dfaaa07bb56ef26daff72d","thinking":"","type":"thinking"},{"id":"toolu_0008_0","input":{"resource_id":"fuji","start":"2030-01-08T13:00:00+01:00","end":"2030-01-08T14:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(17,'U0LEAD',5,'user','[{"type":"tool_result","tool_use_id":"toolu_0008_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RXY6NEZCT7\",\"proposal\":\"Book Fuji for Tue, Jan 8 13:00–14:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(18,'U0LEAD',5,'assistant','[{"signature":"7847a81e3bebcd252b9c7ba7e5bb2ec829cf266ab086ba0ee62c26cf6b0a37be","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(19,'U0LEAD',7,'user','[{"type":"text","text":"<steward>\nFrom: Luis Sample (English)\nLocal time: Monday 2030-01-07 09:00, Europe/Berlin\n</steward>"},{"type":"text","text":"somewhere to sit and plan"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(20,'U0LEAD',7,'assistant','[{"signature":"0315c088a695178fef009cdfcbf64ba1689ae70943403bd55588bb599e6e6c50","thinking":"","type":"thinking"},{"id":"toolu_0010_0","input":{"resource_id":"boardroom","start":"2030-01-08T15:00:00+01:00","end":"2030-01-08T16:00:00+01:00","title":"Planning","reason":"Asked for."},"name":"create_booking","type":"tool_use"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(21,'U0LEAD',7,'user','[{"type":"tool_result","tool_use_id":"toolu_0010_0","content":"{\"status\":\"waiting\",\"for\":\"the person''s confirmation\",\"run\":\"RR9TPFF76V\",\"proposal\":\"Book Boardroom for Tue, Jan 8 15:00–16:00\"}"}]',0,'2030-01-07 08:00:00.000000');
INSERT INTO "messages" VALUES(22,'U0LEAD',7,'assistant','[{"signature":"2792f9e8d258f99e46bb08ac5c3bf0490d4761df4c03d68d841d46b6a5304acc","thinking":"","type":"thinking"},{"text":"OK.","type":"text"}]',0,'2030-01-07 08:00:00.000000');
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
INSERT INTO "model_calls" VALUES(1,'b033e572024e868e','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,34,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(2,'b033e572024e868e','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,11,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(3,'ef832b3d2961c89c','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,8,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(4,'33327dc1130fd631','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,9,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(5,'33327dc1130fd631','U0EMP1','claude-sonnet-5-6',100,20,0,0,400,11,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(6,'bdbaddc720f83cf5','U0EMP2','claude-sonnet-5-6',100,20,0,0,400,11,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(7,'bdbaddc720f83cf5','U0EMP2','claude-sonnet-5-6',100,20,0,0,400,12,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(8,'b8316bbd4693b376','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,13,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(9,'b8316bbd4693b376','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,7,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(10,'591d6dfc4577e29d','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,12,'2030-01-07 08:00:00.000000');
INSERT INTO "model_calls" VALUES(11,'591d6dfc4577e29d','U0LEAD','claude-sonnet-5-6',100,20,0,0,400,11,'2030-01-07 08:00:00.000000');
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
INSERT INTO "outbox" VALUES(1,'692bcfdc061a3ac8','U0EMP1',NULL,'U0EMP1','working','inbox:1','{"channel":"D0EMP1","ts":"1894003200.000000"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(2,'5b08653be11b6a6f','U0EMP1',NULL,'U0EMP1','card','RDVVN8936Y','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',2,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','6f8ce43334414f3a','1894003200.000001',NULL);
INSERT INTO "outbox" VALUES(3,'cee4f19c1e13d5ff','U0EMP1',NULL,'U0EMP1','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','405859256dc373fc','1894003200.000002',NULL);
INSERT INTO "outbox" VALUES(4,'34b897f3f0e9e4c2','U0EMP1',NULL,'U0EMP1','receipt','RDVVN8936Y','{}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','6b10e663e850cd97','1894003200.000004',NULL);
INSERT INTO "outbox" VALUES(5,'9706a45248a2c929','U0EMP1',NULL,'U0EMP1','working','inbox:2','{"channel":"D0EMP1","ts":"1894003200.000005"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(6,'736807fa5a347820','U0EMP1',NULL,'U0EMP1','notice',NULL,'{"text":{"markdown":"Noted."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','06c008403b116422','1894003200.000006',NULL);
INSERT INTO "outbox" VALUES(7,'fd92472ebd6c0577','U0EMP1',NULL,'U0EMP1','working','inbox:3','{"channel":"D0EMP1","ts":"1894003200.000007"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(8,'4c7b0ab26d1f2539','U0EMP1',NULL,'U0EMP1','card','R5M47YKKJR','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','401f4411e373731d','1894003200.000008',NULL);
INSERT INTO "outbox" VALUES(9,'ba78e27cfe47fd9f','U0EMP1',NULL,'U0EMP1','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP1','405859256dc373fc','1894003200.000009',NULL);
INSERT INTO "outbox" VALUES(10,'b8ce9dcd6e22cf15','U0EMP2',NULL,'U0EMP2','working','inbox:4','{"channel":"D0EMP2","ts":"1894003200.000010"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(11,'4a70df62199ca46c','U0EMP2',NULL,'U0EMP2','card','REW7EQVGV5','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',1,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP2','fa0bdf74cbdec64b','1894003200.000011',NULL);
INSERT INTO "outbox" VALUES(12,'641d316b6e949beb','U0EMP2',NULL,'U0EMP2','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0EMP2','405859256dc373fc','1894003200.000012',NULL);
INSERT INTO "outbox" VALUES(13,'b505cc7370fb4b40','C0FACILITIES',NULL,NULL,'card','REW7EQVGV5','{"step":"approve","decision":2}',0,'2030-01-07 08:00:00.000000',1,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','C0FACILITIES','3e3232434b9dc68d','1894003200.000014',NULL);
INSERT INTO "outbox" VALUES(14,'9ca7889c132d6c52','U0LEAD',NULL,'U0LEAD','working','inbox:5','{"channel":"D0LEAD","ts":"1894003200.000015"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(15,'70c4e62e8f171373','U0LEAD',NULL,'U0LEAD','card','RXY6NEZCT7','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','771b9f334dc95e45','1894003200.000016',NULL);
INSERT INTO "outbox" VALUES(16,'6d8902d4f65914d6','U0LEAD',NULL,'U0LEAD','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','405859256dc373fc','1894003200.000017',NULL);
INSERT INTO "outbox" VALUES(17,'b1519f90d427a9c4','C0HELP',NULL,NULL,'ticket','TFMSJ666S3','{}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','C0HELP','cdd7de9295992608','1894003200.000019',NULL);
INSERT INTO "outbox" VALUES(18,'665d3e1fb71c3925','U0ADMIN2',NULL,'U0ADMIN2','ticket_stub','TFMSJ666S3','{}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0ADMIN2','79703976860310ab','1894003200.000020',NULL);
INSERT INTO "outbox" VALUES(19,'d28433cf5250e245','U0LEAD',NULL,'U0LEAD','working','inbox:7','{"channel":"D0LEAD","ts":"1894003200.000021"}',0,'2030-01-07 08:00:00.000000',1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(20,'2699b0cfe1d734ad','U0LEAD',NULL,'U0LEAD','card','RR9TPFF76V','{"step":"confirm","decision":1}',0,'2030-01-07 08:00:00.000000',1,'2030-01-07 08:00:00.000000',0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','83cdc048bf7ec56c','1894003200.000022',NULL);
INSERT INTO "outbox" VALUES(21,'19d44aaa958ec4bb','U0LEAD',NULL,'U0LEAD','notice',NULL,'{"text":{"markdown":"OK."},"lines":[],"warnings":[],"small_print":[]}',0,'2030-01-07 08:00:00.000000',0,NULL,0,'2030-01-07 08:00:00.000000','2030-01-07 08:00:00.000000','D0LEAD','405859256dc373fc','1894003200.000023',NULL);
INSERT INTO "outbox" VALUES(22,'1aa3498c0a978851','C0FACILITIES',NULL,NULL,'card','RR9TPFF76V','{"step":"approve","decision":2}',0,'2030-01-07 08:00:00.000000',1,'2030-01-07 08:00:00.000000',0,NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "state_transitions" VALUES(1,'RDVVN8936Y','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(2,'RDVVN8936Y','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(3,'RDVVN8936Y','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(4,'RDVVN8936Y','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(5,'RDVVN8936Y','APPROVED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(6,'RDVVN8936Y','EXECUTING','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(7,'RDVVN8936Y','SUCCEEDED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(8,'R5M47YKKJR','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(9,'R5M47YKKJR','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(10,'R5M47YKKJR','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(11,'R5M47YKKJR','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(12,'REW7EQVGV5','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(13,'REW7EQVGV5','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(14,'REW7EQVGV5','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(15,'REW7EQVGV5','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(16,'REW7EQVGV5','AWAIT_APPROVAL','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(17,'RXY6NEZCT7','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(18,'RXY6NEZCT7','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(19,'RXY6NEZCT7','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(20,'RXY6NEZCT7','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(21,'RR9TPFF76V','NEW','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(22,'RR9TPFF76V','UNDERSTOOD','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(23,'RR9TPFF76V','SEARCHED','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(24,'RR9TPFF76V','AWAIT_CONFIRMATION','2030-01-07 08:00:00.000000');
INSERT INTO "state_transitions" VALUES(25,'RR9TPFF76V','AWAIT_APPROVAL','2030-01-07 08:00:00.000000');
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
INSERT INTO "tickets" VALUES('TFMSJ666S3','asked','[]',NULL,'ff9d12ae748aae57',NULL,'U0ADMIN2','2030-01-07 08:00:00.000000','{"text":"","facts":[{"label":{"template":"Message"},"value":"talk to a human","wide":true}]}',1,NULL,NULL,NULL,NULL,'2030-01-07 10:00:00.000000',0);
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
INSERT INTO "votes" VALUES('RDVVN8936Y',1,'confirm','U0EMP1','U0EMP1','2030-01-07 08:00:00.000000');
INSERT INTO "votes" VALUES('REW7EQVGV5',1,'confirm','U0EMP2','U0EMP2','2030-01-07 08:00:00.000000');
INSERT INTO "votes" VALUES('RR9TPFF76V',1,'confirm','U0LEAD','U0LEAD','2030-01-07 08:00:00.000000');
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
INSERT INTO "workflow_runs" VALUES('RDVVN8936Y','reply:b033e572024e868e:1:0','b033e572024e868e','SUCCEEDED','booking','create_booking','U0EMP1','2030-01-07 08:00:00.000000','U0EMP1','U0EMP1',NULL,1,'{"question":{"template":"Book {resource}?","values":{"resource":"Fuji"}},"recommendation":{"template":"Book {resource} for {when}","values":{"resource":"Fuji","when":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}}},"impact":{"template":"Until this is decided, {resource} is not booked.","values":{"resource":"Fuji"}},"facts":[{"label":{"template":"Room"},"value":{"template":"{resource} ({details})","values":{"resource":"Fuji","details":{"items":[{"template":"{count} seats","values":{"count":6}},"screen"],"with_and":false}}}},{"label":{"template":"When"},"value":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}},{"label":{"template":"Title"},"value":"Café 會議"}],"anomalies":[],"model_reason":"Asked for.","subject":"fuji","stale_at":"2030-01-08T09:00:00Z","arguments":{"resource_id":"fuji","start":"2030-01-08T10:00:00+01:00","end":"2030-01-08T11:00:00+01:00","title":"Café 會議","attendees":null,"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z"}]}}','[]','fuji',NULL,'2030-01-08 09:00:00.000000',1,'2030-01-07 10:00:00.000000',1,0,0,0,0,'U0EMP1','person','2030-01-07 08:00:00.000000',NULL,0,2,NULL,'{"text":{"template":"{resource} is booked for {when}.","values":{"resource":"Fuji","when":{"start":"2030-01-08T09:00:00Z","end":"2030-01-08T10:00:00Z","zone":"Europe/Berlin"}}},"data":{"booking_id":"B74E9KBJRN","bookings":[["B74E9KBJRN","fuji","2030-01-08T09:00:00+00:00","2030-01-08T10:00:00+00:00"]]},"facts":[{"label":{"template":"Title"},"value":"Café 會議"}],"buttons":[{"label":{"template":"Add to Google Calendar"},"action":{"url":"https://calendar.google.com/calendar/render?action=TEMPLATE&text=Caf%C3%A9%20%E6%9C%83%E8%AD%B0&location=Fuji&dates=20300108T090000Z%2F20300108T100000Z"}},{"label":{"template":"Add to Outlook"},"action":{"url":"https://outlook.office.com/calendar/0/deeplink/compose?rru=addevent&subject=Caf%C3%A9%20%E6%9C%83%E8%AD%B0&location=Fuji&startdt=2030-01-08T09%3A00%3A00Z&enddt=2030-01-08T10%3A00%3A00Z"}}]}','null','steward','2030-01-07 08:00:00.000000');
INSERT INTO "workflow_runs" VALUES('R5M47YKKJR','reply:33327dc1130fd631:1:0','33327dc1130fd631','AWAIT_CONFIRMATION','booking','create_booking','U0EMP1','2030-01-07 08:00:00.000000','U0EMP1','U0EMP1',NULL,1,'{"question":{"template":"Book {resource}?","values":{"resource":"Etna"}},"recommendation":{"template":"Book {resource} for {when}","values":{"resource":"Etna","when":{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z","zone":"Europe/Berlin"}}},"impact":{"template":"Until this is decided, {resource} is not booked.","values":{"resource":"Etna"}},"facts":[{"label":{"template":"Room"},"value":{"template":"{resource} ({details})","values":{"resource":"Etna","details":{"items":[{"template":"{count} seats","values":{"count":4}}],"with_and":false}}}},{"label":{"template":"When"},"value":{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z","zone":"Europe/Berlin"}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","subject":"etna","stale_at":"2030-01-08T10:00:00Z","arguments":{"resource_id":"etna","start":"2030-01-08T11:00:00+01:00","end":"2030-01-08T12:00:00+01:00","title":"Planning","attendees":null,"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T10:00:00Z","end":"2030-01-08T11:00:00Z"}]}}','[]','etna',NULL,'2030-01-08 10:00:00.000000',1,'2030-01-07 10:00:00.000000',1,0,0,0,0,NULL,NULL,NULL,'2030-01-07 09:30:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000');
INSERT INTO "workflow_runs" VALUES('REW7EQVGV5','reply:bdbaddc720f83cf5:1:0','bdbaddc720f83cf5','AWAIT_APPROVAL','boardroom','create_booking','U0EMP2','2030-01-07 08:00:00.000000','U0EMP2','U0EMP2',NULL,1,'{"question":{"template":"Book {resource}?","values":{"resource":"Boardroom"}},"recommendation":{"template":"Book {resource} for {when}","values":{"resource":"Boardroom","when":{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z","zone":"Europe/Berlin"}}},"impact":{"template":"Until this is decided, {resource} is not booked.","values":{"resource":"Boardroom"}},"facts":[{"label":{"template":"Room"},"value":{"template":"{resource} ({details})","values":{"resource":"Boardroom","details":{"items":[{"template":"{count} seats","values":{"count":20}}],"with_and":false}}}},{"label":{"template":"When"},"value":{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z","zone":"Europe/Berlin"}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","scenario":"boardroom","subject":"boardroom","stale_at":"2030-01-08T11:00:00Z","arguments":{"resource_id":"boardroom","start":"2030-01-08T12:00:00+01:00","end":"2030-01-08T13:00:00+01:00","title":"Planning","attendees":null,"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T11:00:00Z","end":"2030-01-08T12:00:00Z"}]}}','[]','boardroom',NULL,'2030-01-08 11:00:00.000000',2,'2030-01-07 10:00:00.000000',0,0,0,0,1,NULL,NULL,NULL,'2030-01-07 10:00:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000');
INSERT INTO "workflow_runs" VALUES('RXY6NEZCT7','reply:b8316bbd4693b376:1:0','b8316bbd4693b376','AWAIT_CONFIRMATION','booking','create_booking','U0LEAD','2030-01-07 08:00:00.000000','U0LEAD','U0LEAD',NULL,1,'{"question":{"template":"Book {resource}?","values":{"resource":"Fuji"}},"recommendation":{"template":"Book {resource} for {when}","values":{"resource":"Fuji","when":{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z","zone":"Europe/Berlin"}}},"impact":{"template":"Until this is decided, {resource} is not booked.","values":{"resource":"Fuji"}},"facts":[{"label":{"template":"Room"},"value":{"template":"{resource} ({details})","values":{"resource":"Fuji","details":{"items":[{"template":"{count} seats","values":{"count":6}},"screen"],"with_and":false}}}},{"label":{"template":"When"},"value":{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z","zone":"Europe/Berlin"}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","subject":"fuji","stale_at":"2030-01-08T12:00:00Z","arguments":{"resource_id":"fuji","start":"2030-01-08T13:00:00+01:00","end":"2030-01-08T14:00:00+01:00","title":"Planning","attendees":null,"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T12:00:00Z","end":"2030-01-08T13:00:00Z"}]}}','[]','fuji',NULL,'2030-01-08 12:00:00.000000',1,'2030-01-07 10:00:00.000000',1,0,0,0,0,NULL,NULL,NULL,'2030-01-07 09:30:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000');
INSERT INTO "workflow_runs" VALUES('RR9TPFF76V','reply:591d6dfc4577e29d:1:0','591d6dfc4577e29d','AWAIT_APPROVAL','boardroom','create_booking','U0LEAD','2030-01-07 08:00:00.000000','U0LEAD','U0LEAD',NULL,1,'{"question":{"template":"Book {resource}?","values":{"resource":"Boardroom"}},"recommendation":{"template":"Book {resource} for {when}","values":{"resource":"Boardroom","when":{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z","zone":"Europe/Berlin"}}},"impact":{"template":"Until this is decided, {resource} is not booked.","values":{"resource":"Boardroom"}},"facts":[{"label":{"template":"Room"},"value":{"template":"{resource} ({details})","values":{"resource":"Boardroom","details":{"items":[{"template":"{count} seats","values":{"count":20}}],"with_and":false}}}},{"label":{"template":"When"},"value":{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z","zone":"Europe/Berlin"}},{"label":{"template":"Title"},"value":"Planning"}],"anomalies":[],"model_reason":"Asked for.","scenario":"boardroom","subject":"boardroom","stale_at":"2030-01-08T14:00:00Z","arguments":{"resource_id":"boardroom","start":"2030-01-08T15:00:00+01:00","end":"2030-01-08T16:00:00+01:00","title":"Planning","attendees":null,"repeat":null,"until":null,"private":false,"owner":null,"slots":[{"start":"2030-01-08T14:00:00Z","end":"2030-01-08T15:00:00Z"}]}}','[]','boardroom',NULL,'2030-01-08 14:00:00.000000',2,NULL,0,0,0,0,1,NULL,NULL,NULL,'2030-01-08 14:00:00.000000',0,NULL,NULL,'null','null','steward','2030-01-07 08:00:00.000000');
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
