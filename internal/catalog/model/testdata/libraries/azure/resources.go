package azure

import (
	"context"
	"net/http"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/dns/armdns"
	"github.com/Azure/azure-sdk-for-go/sdk/security/keyvault/azcertificates"
)

func credential() azcore.TokenCredential {
	c, _ := azidentity.NewDefaultAzureCredential(nil)
	return c
}

func zones(options azcore.ClientOptions) *armdns.ZonesClient {
	factory, _ := armdns.NewClientFactory("subscription", credential(), &arm.ClientOptions{ClientOptions: options})
	return factory.NewZonesClient()
}

func PagesAreNoRetries() (all []*armdns.Zone, _ error) {
	client, _ := armdns.NewZonesClient("subscription", credential(), nil) // want notimeout/client `TryTimeout`
	for pager := client.NewListPager(nil); pager.More(); {
		page, err := pager.NextPage(context.Background())
		if err != nil {
			return nil, err
		}
		all = append(all, page.Value...)
	}
	return all, nil
}

func FactoryWithTryTimeout() {
	zones(azcore.ClientOptions{Retry: policy.RetryOptions{TryTimeout: time.Second}}).Get(context.Background(), "group", "zone", nil) // want notimeout/fine
}

func FactoryWithClient() {
	zones(azcore.ClientOptions{Transport: &http.Client{Timeout: time.Second}}).Get(context.Background(), "group", "zone", nil) // want notimeout/fine
}

func OperationMayTakeLong() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	poller, err := zones(azcore.ClientOptions{}).BeginDelete(ctx, "group", "zone", nil) // want notimeout/fine
	if err != nil {
		return err
	}
	_, err = poller.PollUntilDone(context.Background(), nil) // want notimeout/fine
	return err
}

func Vault() {
	client, _ := azcertificates.NewClient("https://vault.example", credential(), nil) // want notimeout/client
	client.GetCertificate(context.Background(), "site", "", nil)
}

// Some credentials have limits of their own, and others none.
func Token() {
	c, _ := azidentity.NewDefaultAzureCredential(nil)
	c.GetToken(context.Background(), policy.TokenRequestOptions{}) // want notimeout/unknown
}
