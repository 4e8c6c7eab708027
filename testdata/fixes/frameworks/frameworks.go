// Package frameworks has servers and statements of libraries with ways of their own.
package frameworks

import (
	"github.com/gin-gonic/gin"
	"github.com/labstack/echo/v4"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
)

func Gin() error {
	router := gin.New()
	return router.Run(":80")
}

func Echo() error {
	e := echo.New()
	return e.Start(":80")
}

func Gorm(dsn string, order any) error {
	db, err := gorm.Open(postgres.Open(dsn))
	if err != nil {
		return err
	}
	return db.Where("id = ?", 1).First(order).Error
}
