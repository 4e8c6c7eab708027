package gin

import (
	"context"
	"database/sql"
	"net/http"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
)

var db, _ = sql.Open("pgx", "")

func deadline(d time.Duration) gin.HandlerFunc {
	return func(c *gin.Context) {
		ctx, cancel := context.WithTimeout(c.Request.Context(), d) // want innerdeadline/fine
		defer cancel()
		c.Request = c.Request.WithContext(ctx)
		c.Next()
	}
}

func auth(c *gin.Context) {
	if c.GetHeader("Authorization") == "" {
		c.AbortWithStatus(http.StatusUnauthorized)
		return
	}
	c.Next()
}

func stamp(c *gin.Context) { c.Header("Server", "orders") }

func serve(h http.Handler) error {
	return (&http.Server{Handler: h, ReadHeaderTimeout: time.Second}).ListenAndServe() // want notimeout/fine
}

func Groups() error {
	r := gin.New()
	r.Use(gin.Logger(), gin.Recovery(), auth, stamp)
	r.GET("/open", func(c *gin.Context) {
		db.PingContext(c.Request.Context()) // want notimeout/context
	})
	r.GET("/route", deadline(time.Second), func(c *gin.Context) { db.PingContext(c.Request.Context()) }) // want notimeout/fine

	api := r.Group("/api")
	api.GET("/early", func(c *gin.Context) {
		db.PingContext(c.Request.Context()) // want notimeout/context
	})
	api.Use(deadline(time.Second))
	api.Group("/v1", auth).POST("/late", func(c *gin.Context) { db.PingContext(c.Request.Context()) }) // want notimeout/fine
	api.GET("/slow", func(c *gin.Context) {
		ctx, cancel := context.WithTimeout(c.Request.Context(), 3*time.Second) // want innerdeadline/longer `timeout middleware is 1s`
		defer cancel()
		db.PingContext(ctx) // want notimeout/fine
	})
	api.Any("/wrapped", gin.WrapF(func(_ http.ResponseWriter, r *http.Request) { db.PingContext(r.Context()) })) // want notimeout/fine
	return r.Run()                                                                                               // want notimeout/server
}

func WithoutFallback() error {
	r := gin.Default()
	r.Use(deadline(time.Second))
	r.GET("/", func(c *gin.Context) {
		db.PingContext(c) // want notimeout/context
	})
	return serve(r)
}

func WithFallback() error {
	r := gin.Default()
	r.ContextWithFallback = true
	r.Use(deadline(time.Second))
	r.GET("/", func(c *gin.Context) { db.PingContext(c) }) // want notimeout/fine
	return serve(r.Handler())
}

func UnseenMiddleware(middleware gin.HandlerFunc) error {
	r := gin.New()
	r.Use(middleware)
	r.GET("/", func(c *gin.Context) { db.PingContext(c.Request.Context()) }) // want notimeout/unknown
	return serve(r)
}

// Register does not know what its group or engine does.
func Register(g *gin.RouterGroup) {
	g.GET("/", func(c *gin.Context) {
		db.PingContext(c)                   // want notimeout/fine
		db.PingContext(c.Request.Context()) // want notimeout/fine
	})
}

func FanOut() error {
	r := gin.New()
	r.POST("/", deadline(time.Second), func(c *gin.Context) {
		var ids []string
		if c.ShouldBindJSON(&ids) != nil {
			return
		}
		var wg sync.WaitGroup
		for _, id := range ids { // want nobulkhead/fan-out
			wg.Go(func() { db.ExecContext(c.Request.Context(), "DELETE FROM t WHERE id = $1", id) }) // want notimeout/fine
		}
		wg.Wait()
	})
	return serve(r)
}

// A *gin.Context has the values that middleware has set, also as a context.Context.
func Keys() error {
	r := gin.New()
	r.Use(func(c *gin.Context) {
		c.Set("prompt", &http.Client{Timeout: time.Second})
		c.Set("patient", &http.Client{}) // want notimeout/client
	})
	r.GET("/", func(c *gin.Context) {
		go clientIn(c, "prompt").Get("http://rates") // want notimeout/fine
		clientIn(c, "patient").Get("http://audit")
	})
	return serve(r)
}

func clientIn(ctx context.Context, key string) *http.Client { return ctx.Value(key).(*http.Client) }

// exempting goes on to the rest of the chain at several places.
func exempting(c *gin.Context) {
	for _, open := range []string{"/health", "/ready"} {
		if c.Request.URL.Path == open {
			c.Next()
			return
		}
	}
	if c.Request.Method == http.MethodOptions {
		c.Next()
		return
	}
	c.Next()
}

// Exempting has 4^12 ways to its handler.
func Exempting() error {
	r := gin.New()
	r.Use(exempting, exempting, exempting, exempting, exempting, exempting, deadline(time.Second))
	r.Use(exempting, exempting, exempting, exempting, exempting, exempting)
	r.GET("/", func(c *gin.Context) { db.PingContext(c.Request.Context()) }) // want notimeout/fine
	return serve(r)
}
