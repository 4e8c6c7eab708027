package mongo

import (
	"context"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

func ConnectTimeout(uri string) {
	client, _ := mongo.Connect(options.Client().ApplyURI(uri).SetConnectTimeout(time.Second)) // want notimeout/client
	client.Database("shop").Collection("orders").FindOne(context.Background(), bson.M{})
}

func SocketTimeout() {
	client, _ := mongo.Connect(options.Client().ApplyURI("mongodb://db/?socketTimeoutMS=1000")) // want notimeout/client
	client.Database("shop").Collection("orders").InsertOne(context.Background(), bson.M{})
}

func Timeout(uri string) {
	client, _ := mongo.Connect(options.Client().ApplyURI(uri).SetTimeout(time.Second))
	defer client.Disconnect(context.Background())                                          // want notimeout/unknown
	client.Database("shop").Collection("orders").DeleteOne(context.Background(), bson.M{}) // want notimeout/fine
}

func TimeoutInURI() {
	client, _ := mongo.Connect(options.Client().ApplyURI("mongodb://db/?timeoutMS=1000"))
	client.Ping(context.Background(), nil) // want notimeout/fine
}

func Deadline(ctx context.Context, uri string) {
	client, _ := mongo.Connect(options.Client().ApplyURI(uri))
	session, _ := client.StartSession()
	session.WithTransaction(ctx, func(ctx context.Context) (any, error) { // want notimeout/unknown lostdeadline/unknown
		return client.Database("shop").Collection("orders").UpdateOne(ctx, bson.M{}, bson.M{}) // want notimeout/fine
	})
}

func Watch(uri string) {
	client, _ := mongo.Connect(options.Client().ApplyURI(uri))
	stream, _ := client.Watch(context.Background(), mongo.Pipeline{}) // want notimeout/fine
	for stream.Next(context.Background()) {                           // want notimeout/fine
	}
}

func Cursor(uri string, orders *[]bson.M) {
	client, _ := mongo.Connect(options.Client().ApplyURI(uri).SetTimeout(time.Second))
	cursor, _ := client.Database("shop").Collection("orders").Find(context.Background(), bson.M{}) // want notimeout/fine
	cursor.Next(context.Background())                                                              // want notimeout/fine
	cursor.All(context.Background(), orders)                                                       // want notimeout/context
}

func CursorWithDeadline(uri string, orders *[]bson.M) {
	client, _ := mongo.Connect(options.Client().ApplyURI(uri))
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	cursor, _ := client.Database("shop").Collection("orders").Find(ctx, bson.M{}) // want notimeout/fine
	cursor.All(ctx, orders)                                                       // want notimeout/fine
}

func Files(uri string) {
	client, _ := mongo.Connect(options.Client().ApplyURI(uri)) // want notimeout/client
	client.Database("shop").GridFSBucket().Delete(context.Background(), 1)
}

func NextWithoutTheDeadline(uri string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	client, _ := mongo.Connect(options.Client().ApplyURI(uri)) // want notimeout/client
	orders := client.Database("shop").Collection("orders")
	cursor, _ := orders.Find(ctx, bson.M{}, options.Find().SetBatchSize(10)) // want notimeout/fine
	cursor.Next(context.Background())
	tail, _ := orders.Find(ctx, bson.M{}, options.Find().SetCursorType(options.TailableAwait).SetBatchSize(10)) // want notimeout/fine
	tail.Next(context.Background())                                                                             // want notimeout/unknown
}

// The edit that bounds Find bounds Close too.
func CloseLikeFind() {
	client, _ := mongo.Connect() // want notimeout/client
	ctx := context.Background()
	cursor, _ := client.Database("shop").Collection("orders").Find(ctx, bson.M{})
	cursor.Close(ctx)
}

func CloseWithoutTheDeadline(orders *mongo.Collection) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	cursor, _ := orders.Find(ctx, bson.M{}) // want notimeout/fine
	cursor.Close(context.Background())      // want notimeout/unknown
}
