package xorm

import (
	"context"
	"time"

	"xorm.io/xorm"
)

type Order struct{ ID int }

func NoLimit(order *Order) {
	engine, _ := xorm.NewEngine("mysql", "shop@tcp(db)/shop") // want notimeout/client `query limit`
	engine.Where("id = ?", 1).Get(order)
	session := engine.NewSession()
	session.Begin()
	session.Insert(order)
	session.Commit()
}

func LimitInTheDSN(order *Order) {
	engine, _ := xorm.NewEngine("mysql", "shop@tcp(db)/shop?readTimeout=5s")
	engine.Transaction(func(session *xorm.Session) (any, error) { // want notimeout/fine
		return session.ID(1).Update(order) // want notimeout/fine
	})
}

func Deadline(order *Order) {
	engine, _ := xorm.NewEngine("mysql", "shop@tcp(db)/shop") // want notimeout/client
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	engine.Context(ctx).ID(1).Get(order) // want notimeout/fine
	session := engine.NewSession()
	session.Context(ctx)
	session.Delete(order) // want notimeout/fine
	engine.Insert(order)
}

func NoDeadline(order *Order) {
	engine, _ := xorm.NewEngine("mysql", "shop@tcp(db)/shop")
	engine.Context(context.Background()).Get(order) // want notimeout/context
}

func Embedded(order *Order) { // want call/none
	engine, _ := xorm.NewEngine("sqlite3", "shop.db")
	engine.Get(order)
}

func CallersEngine(engine xorm.Interface, order *Order) {
	engine.Get(order) // want notimeout/fine
}
