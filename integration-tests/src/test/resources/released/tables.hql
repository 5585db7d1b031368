CREATE EXTERNAL TABLE ext (col ARRAY<STRING> COMMENT 'from deserializer') PARTITIONED BY (day INT)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
WITH SERDEPROPERTIES (
  'mode'='FAILFAST',
  'nullValue'='c',
  'path'='viewfs://released/data/ext',
  'rule.Positive'='n > 0',
  'sep'='\073',
  'serialization.format'='1')
STORED AS SEQUENCEFILE
TBLPROPERTIES (
  'location'='viewfs://released/data/ext',
  'mode'='FAILFAST',
  'nullValue'='c',
  'option.mode'='PERMISSIVE',
  'option.rule.Positive'='n > 0',
  'option.sep'='\073',
  'owner'='spark',
  'provider'='validatedcsv',
  'rule.Positive'='n > 0',
  'sep'='\073',
  'spark.sql.create.version'='4.1.4',
  'spark.sql.partitionProvider'='catalog',
  'spark.sql.sources.provider'='validatedcsv',
  'spark.sql.sources.schema'='{"type":"struct","fields":[{"name":"n","type":"integer","nullable":false,"metadata":{"EXISTS_DEFAULT":"7","CURRENT_DEFAULT":"7"}},{"name":"s","type":"string","nullable":true,"metadata":{"__CHAR_VARCHAR_TYPE_STRING":"varchar(3)"}},{"name":"day","type":"integer","nullable":true,"metadata":{}}]}',
  'spark.sql.sources.schema.numPartCols'='1',
  'spark.sql.sources.schema.partCol.0'='day',
  'transient_lastDdlTime'='1798916761')

CREATE TABLE managed (col ARRAY<STRING> COMMENT 'from deserializer') PARTITIONED BY (day INT)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
WITH SERDEPROPERTIES (
  'header'='true',
  'path'='viewfs://released/data/warehouse/managed',
  'serialization.format'='1')
STORED AS SEQUENCEFILE
TBLPROPERTIES (
  'header'='true',
  'option.header'='true',
  'owner'='spark',
  'provider'='validatedcsv',
  'spark.sql.create.version'='4.1.4',
  'spark.sql.partitionProvider'='catalog',
  'spark.sql.sources.provider'='validatedcsv',
  'spark.sql.sources.schema'='{"type":"struct","fields":[{"name":"n","type":"integer","nullable":true,"metadata":{}},{"name":"s","type":"string","nullable":true,"metadata":{}},{"name":"day","type":"integer","nullable":true,"metadata":{}}]}',
  'spark.sql.sources.schema.numPartCols'='1',
  'spark.sql.sources.schema.partCol.0'='day',
  'transient_lastDdlTime'='1798916761')

CREATE EXTERNAL TABLE inferred (col ARRAY<STRING> COMMENT 'from deserializer')
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
WITH SERDEPROPERTIES (
  'header'='true',
  'path'='viewfs://released/data/in',
  'serialization.format'='1')
STORED AS SEQUENCEFILE
TBLPROPERTIES (
  'header'='true',
  'location'='viewfs://released/data/in',
  'option.header'='true',
  'owner'='spark',
  'provider'='validatedcsv',
  'spark.sql.create.version'='4.1.4',
  'spark.sql.partitionProvider'='catalog',
  'spark.sql.sources.provider'='validatedcsv',
  'spark.sql.sources.schema'='{"type":"struct","fields":[{"name":"id","type":"string","nullable":true,"metadata":{}},{"name":"qty","type":"string","nullable":true,"metadata":{}}]}',
  'transient_lastDdlTime'='1798916762')
