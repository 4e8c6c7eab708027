package googleapi

import (
	"context"

	"cloud.google.com/go/auth/credentials"
	iam "cloud.google.com/go/iam/apiv2"
	"cloud.google.com/go/iam/apiv2/iampb"
)

func ListHasItsDefaultLimit() {
	client, _ := iam.NewPoliciesClient(context.Background())                       // want notimeout/fine
	client.ListPolicies(context.Background(), &iampb.ListPoliciesRequest{}).Next() // want notimeout/fine
}

// Over REST, a list gets none of the default options.
func ListOverREST() {
	client, _ := iam.NewPoliciesRESTClient(context.Background())                   // want notimeout/fine
	client.ListPolicies(context.Background(), &iampb.ListPoliciesRequest{}).Next() // want notimeout/call
}

func ListOverEither(client *iam.PoliciesClient) {
	client.ListPolicies(context.Background(), &iampb.ListPoliciesRequest{}).Next() // want notimeout/unknown
}

func Credentials() {
	found, _ := credentials.DetectDefault(&credentials.DetectOptions{}) // want notimeout/fine
	found.Token(context.Background())                                   // want notimeout/unknown
}
