package gormv1

import (
	"context"
	"database/sql"

	"github.com/jinzhu/gorm"
	"github.com/resilint/resilint/resil"
)

type Order struct{ ID int }

func NoLimit(order *Order) {
	db, _ := gorm.Open("mysql", "shop@tcp(db)/shop") // want notimeout/client `query limit`
	db.Where("id = ?", 1).First(order)
	tx := db.Begin()
	tx.Save(order)
	tx.Commit()
}

func limited() *gorm.DB {
	db, _ := gorm.Open("mysql", "shop@tcp(db)/shop?readTimeout=5s") // want notimeout/fine
	return db
}

func LimitInTheDSN(order *Order) error {
	return limited().Transaction(func(tx *gorm.DB) error { // want notimeout/fine
		return tx.Model(order).Update("paid", true).Error // want notimeout/fine
	})
}

func LimitOfAHandle(order *Order) {
	handle, _ := sql.Open("mysql", "shop@tcp(db)/shop?readTimeout=5s")
	db, _ := gorm.Open("mysql", handle) // want notimeout/fine
	db.Find(order)                      // want notimeout/fine
}

func Embedded(order *Order) {
	db, _ := gorm.Open("sqlite3", "shop.db") // want call/none
	db.First(order)                          // want call/none
}

func AsksTheDialect() bool {
	return limited().Dialect().HasColumn("orders", "paid") // want notimeout/fine
}

func unlimited() *gorm.DB {
	db, _ := gorm.Open("mysql", "shop@tcp(db)/shop") // want notimeout/client `2 calls`
	return db
}

func AsksTheDialectWithoutLimit() bool { return unlimited().Dialect().HasColumn("orders", "paid") }

func CallersHandle(db *gorm.DB, order *Order) {
	db.First(order) // want notimeout/fine
}

func RetriesAbsent(ctx context.Context, order *Order) {
	db := limited()
	for attempt := range 3 {
		if db.First(order, 1).Error == nil { // want retrylogical/sql notimeout/fine
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}

func StopsOnAbsent(ctx context.Context, order *Order) {
	db := limited()
	for attempt := range 3 {
		if result := db.First(order, 1); result.Error == nil || result.RecordNotFound() { // want notimeout/fine retrylogical/fine
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}
