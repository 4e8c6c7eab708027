package otelecho

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"go.opentelemetry.io/contrib/instrumentation/github.com/labstack/echo/otelecho"
)

func ServesTracedRoutes() error {
	e := echo.New()
	e.Use(otelecho.Middleware("shop"))
	e.GET("/stock", func(c echo.Context) error {
		req, _ := http.NewRequestWithContext(c.Request().Context(), http.MethodGet, "http://stock", nil)
		_, err := http.DefaultClient.Do(req) // want notimeout/context
		return err
	})
	return (&http.Server{Handler: e, ReadHeaderTimeout: time.Second}).ListenAndServe() // want notimeout/fine
}
