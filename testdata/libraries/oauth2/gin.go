package oauth2

import (
	"github.com/gin-gonic/gin"
	"golang.org/x/oauth2"
)

// A *gin.Context holds no client, and has no deadline.
func UnderGin(config *oauth2.Config) *gin.Engine {
	engine := gin.New()
	engine.GET("/callback", func(c *gin.Context) {
		config.Exchange(c, c.Query("code")) // want notimeout/context
	})
	return engine
}
