package googleapi

import (
	"context"

	directory "google.golang.org/api/admin/directory/v1"
)

func OneLevelDeeper() {
	service, _ := directory.NewService(context.Background())
	service.Users.Get("ada").Do() // want notimeout/call
}
