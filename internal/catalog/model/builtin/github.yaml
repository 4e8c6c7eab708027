version: 1
packages: ["github.com/google/go-github{,/v*}/github"]
whole: true
client:
  calls: ["*Service.*", "Client.{Do,BareDo,RateLimits}"]
  timeout: {options: [WithTimeout]}
  http-client:
    parameters: [NewClient.httpClient, NewEnterpriseClient.httpClient]
    options: [WithHTTPClient, WithTransport]
  status: [ErrorResponse.Response.StatusCode, Response.StatusCode]
local: ["New*Client", "Client.{Clone,WithEnterpriseURLs}", "Client.New*Request", "Parse*", "Validate*", "*.Parse*", RepositoryContent.GetContent]
