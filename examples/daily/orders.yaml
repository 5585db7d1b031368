name: orders
columns:
  order_id: VARCHAR(20) NOT NULL
  customer: STRING NOT NULL
  qty: {type: INT, headerAliases: [quantity]}
  amount: DECIMAL(12,2)
  _csv_file: STRING
options:
  header: true
  unique: order_id
  trailer: 'TRL,(?<rows>\d+),(?<total>[\d.]+)'
  maxBadRatioPerFile: 0.2
  onBadFile: reject
rules:
  positive_qty: qty > 0
  known_customer: customer IN (SELECT id FROM customers)
warnings:
  usual_amount: amount < 10000
fileRules:
  rows: file.valid + file.bad = trailer.rows
  total: sum(amount) = cast(trailer.total AS DECIMAL(18,2))
