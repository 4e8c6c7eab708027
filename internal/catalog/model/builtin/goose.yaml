# A migration may rightly take long.
version: 1
packages: [github.com/pressly/goose/v3]
client:
  waits: ["{Up,UpTo,UpByOne,Down,DownTo,Redo,Reset,Run,RunWithOptions}{,Context}", "Provider.{Up,UpTo,UpByOne,Down,DownTo,ApplyVersion}"]
