package gorm

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/resilint/resilint/resil"
	"github.com/uptrace/opentelemetry-go-extra/otelgorm"
	"gorm.io/driver/postgres"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
)

type Order struct{ ID int }

func open(dsn string, config *gorm.Config) *gorm.DB {
	db, _ := gorm.Open(postgres.Open(dsn), config) // want notimeout/unknown lostdeadline/unknown
	return db
}

func NoContext(dsn string, order *Order) {
	db := open(dsn, &gorm.Config{DefaultTransactionTimeout: time.Second})
	db.Where("id = ?", 1).First(order) // want notimeout/sql
}

func WithContext(ctx context.Context, dsn string, order *Order) error {
	db := open(dsn, &gorm.Config{})
	db.Session(&gorm.Session{Context: ctx}).Save(order)                                                                   // want notimeout/fine
	return db.WithContext(ctx).Transaction(func(tx *gorm.DB) error { return tx.Model(order).Update("paid", true).Error }) // want notimeout/fine
}

func DroppedResult(ctx context.Context, dsn string, order *Order) {
	db := open(dsn, &gorm.Config{})
	db.WithContext(ctx)
	db.Create(order) // want notimeout/sql
}

func DefaultTimeout(dsn string, order *Order) {
	open(dsn, &gorm.Config{DefaultContextTimeout: time.Second}).First(order) // want notimeout/fine
}

func Embedded(order *Order) {
	db, _ := gorm.Open(sqlite.Open("shop.db")) // want call/none
	db.First(order)                            // want call/none
}

// CallersHandle may be given a DB that has a context.
func CallersHandle(ctx context.Context, db *gorm.DB, order *Order) {
	db.First(order)                                     // want notimeout/fine lostdeadline/unknown
	db.WithContext(ctx).Where("id = ?", 1).First(order) // want notimeout/fine
}

func Generic(ctx context.Context, dsn string) {
	db := open(dsn, &gorm.Config{})
	gorm.G[Order](db).Where("id = ?", 1).First(ctx)                  // want notimeout/fine
	gorm.G[Order](db).Where("id = ?", 1).First(context.Background()) // want notimeout/context
}

func RetriesAbsent(ctx context.Context, db *gorm.DB, order *Order) {
	for attempt := range 3 { // want naiveretry/fine
		if db.WithContext(ctx).First(order, 1).Error == nil { // want retrylogical/sql notimeout/fine
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}

func StopsOnAbsent(ctx context.Context, db *gorm.DB, order *Order) {
	for attempt := range 3 { // want naiveretry/fine
		if err := db.WithContext(ctx).First(order, 1).Error; err == nil || errors.Is(err, gorm.ErrRecordNotFound) { // want notimeout/fine retrylogical/fine
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}

func BeginWithStatementLimit(dsn string) {
	open(dsn, &gorm.Config{DefaultContextTimeout: time.Second}).Begin() // want notimeout/sql
}

func BeginWithTransactionLimit(dsn string) {
	tx := open(dsn, &gorm.Config{DefaultTransactionTimeout: time.Second}).Begin() // want notimeout/fine
	tx.Commit()                                                                   // want notimeout/fine
}

func Migrate(dsn string) {
	open(dsn, &gorm.Config{}).AutoMigrate(&Order{}) // want notimeout/schema
}

func DropColumn(dsn string) {
	open(dsn, &gorm.Config{}).Migrator().DropColumn(&Order{}, "note") // want notimeout/schema
}

func MigrateInTime(ctx context.Context, dsn string) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	db := open(dsn, &gorm.Config{}).WithContext(ctx)
	if !db.Migrator().HasTable(&Order{}) { // want notimeout/fine
		db.AutoMigrate(&Order{}) // want notimeout/fine
	}
}

func CallersConfig(dsn string, config *gorm.Config, order *Order) {
	open(dsn, config).First(order) // want notimeout/unknown
}

func Traced(dsn string, order *Order) {
	db := open(dsn, &gorm.Config{})
	db.Use(otelgorm.NewPlugin())
	db.First(order) // want notimeout/sql
}

// A migration that cannot be seen gives the DB no limit.
func AfterUnseen(dsn string, migrate func(*gorm.DB, *sql.DB), order *Order) {
	db := open(dsn, &gorm.Config{})
	handle, _ := db.DB()
	migrate(db, handle)
	db.First(order) // want notimeout/sql
}

func LimitedAfterUnseen(dsn string, limit time.Duration, migrate func(*gorm.DB), order *Order) {
	db := open(dsn, &gorm.Config{DefaultContextTimeout: limit})
	migrate(db)
	db.First(order) // want notimeout/fine
}

func TransactionUnderItsOwnDeadline(dsn string, order *Order) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return open(dsn, &gorm.Config{}).WithContext(ctx).Transaction(func(tx *gorm.DB) error { // want notimeout/fine
		return tx.Save(order).Error // want notimeout/fine
	})
}
