# A migration may rightly take long. The drivers' own calls are read from their source.
version: 1
packages: [github.com/golang-migrate/migrate/v4]
client:
  waits: ["Migrate.{Up,Down,Steps,Migrate,Run,Drop,Force}"]
local: [Migrate.Close]
