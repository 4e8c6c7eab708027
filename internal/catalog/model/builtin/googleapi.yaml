# The generated clients of google.golang.org/api.
version: 1
packages:
  - "google.golang.org/api/{,admin/}*/v*"
  - google.golang.org/api/option
whole: true
client:
  calls: ["*Call.{Do,Download,Pages}"]
  context: {setters: ["*Call.Context"]}
  http-client: {options: [option.WithHTTPClient], parameters: [New.client]}
  status: [google.golang.org/api/googleapi.Error.Code]
local: [New, NewService]
