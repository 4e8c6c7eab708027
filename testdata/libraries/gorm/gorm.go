package gorm

import (
	"context"
	"errors"
	"time"

	"github.com/resilint/resilint/resil"
	"gorm.io/driver/postgres"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
)

type Order struct{ ID int }

func open(dsn string, config *gorm.Config) *gorm.DB {
	db, _ := gorm.Open(postgres.Open(dsn), config)
	return db
}

func NoContext(dsn string, order *Order) {
	db := open(dsn, &gorm.Config{DefaultTransactionTimeout: time.Second})
	db.Where("id = ?", 1).First(order) // want notimeout/sql
}

func WithContext(ctx context.Context, dsn string, order *Order) error {
	db := open(dsn, &gorm.Config{})
	db.Session(&gorm.Session{Context: ctx}).Save(order)
	return db.WithContext(ctx).Transaction(func(tx *gorm.DB) error { return tx.Model(order).Update("paid", true).Error })
}

func DroppedResult(ctx context.Context, dsn string, order *Order) {
	db := open(dsn, &gorm.Config{})
	db.WithContext(ctx)
	db.Create(order) // want notimeout/sql
}

func DefaultTimeout(dsn string, order *Order) {
	open(dsn, &gorm.Config{DefaultContextTimeout: time.Second}).First(order)
}

func Embedded(order *Order) {
	db, _ := gorm.Open(sqlite.Open("shop.db"))
	db.First(order)
}

// CallersHandle may be given a DB that has a context.
func CallersHandle(ctx context.Context, db *gorm.DB, order *Order) {
	db.First(order)
	db.WithContext(ctx).Where("id = ?", 1).First(order)
}

func Generic(ctx context.Context, dsn string) {
	db := open(dsn, &gorm.Config{})
	gorm.G[Order](db).Where("id = ?", 1).First(ctx)
	gorm.G[Order](db).Where("id = ?", 1).First(context.Background()) // want notimeout/context
}

func RetriesAbsent(ctx context.Context, db *gorm.DB, order *Order) {
	for attempt := range 3 {
		if db.WithContext(ctx).First(order, 1).Error == nil { // want retrylogical/sql
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}

func StopsOnAbsent(ctx context.Context, db *gorm.DB, order *Order) {
	for attempt := range 3 {
		if err := db.WithContext(ctx).First(order, 1).Error; err == nil || errors.Is(err, gorm.ErrRecordNotFound) {
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}
