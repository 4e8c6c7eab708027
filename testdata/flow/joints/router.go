package joints

import (
	"context"
	"database/sql"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
)

// One setting has every *gin.Context of an engine follow its request.
func BareContexts(db *sql.DB) http.Handler {
	r := gin.New() // want notimeout/joint `set its ContextWithFallback.*2 calls`
	r.GET("/desks", func(c *gin.Context) {
		db.ExecContext(c, "DELETE FROM desks") // want notimeout/context
	})
	r.GET("/rooms", func(c *gin.Context) {
		db.ExecContext(c, "DELETE FROM rooms") // want notimeout/context
	})
	return r
}

func BareContextsWithLimits(db *sql.DB) http.Handler {
	r := gin.New() // want lostdeadline/joint `do not end with their requests.*set its ContextWithFallback`
	r.GET("/desks", func(c *gin.Context) {
		clearDesks(c, db) // want lostdeadline/omitted
	})
	return r
}

func clearDesks(ctx context.Context, db *sql.DB) {
	ctx, cancel := context.WithTimeout(ctx, time.Second) // want innerdeadline/fine
	defer cancel()
	db.ExecContext(ctx, "DELETE FROM desks") // want notimeout/fine
}
