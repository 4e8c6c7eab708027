package mongo

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/mongo"
)

func count(client *mongo.Client) {
	client.Database("shop").Collection("carts").CountDocuments(context.Background(), nil) // want notimeout/unknown
}

// What is made of a client that is not seen has no timeout of some length.
func CollectionOfAnUnseenClient(clients chan *mongo.Client) { count(<-clients) }
