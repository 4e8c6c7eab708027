package catalog

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// The drivers are listed so that their source is not summarised, and so that a
// program which links only embedded ones is known to have no remote database.
var (
	embeddedDrivers = library{
		paths: []string{
			"github.com/mattn/go-sqlite3", "modernc.org/sqlite/...", "modernc.org/libc/...", "github.com/glebarez/go-sqlite", "github.com/ncruces/go-sqlite3/...",
			"github.com/marcboeker/go-duckdb/...", "github.com/duckdb/duckdb-go/...", "github.com/mutecomm/go-sqlcipher/...",
			"github.com/DATA-DOG/go-sqlmock",
		},
		funcs: rows{"*": plain},
	}
	remoteDrivers = library{
		paths: []string{
			"github.com/microsoft/go-mssqldb/...", "github.com/denisenkom/go-mssqldb/...",
			"github.com/sijms/go-ora/...", "github.com/godror/godror/...",
		},
		network: true,
		funcs:   driverRows, rest: unlistedWithContext,
	}
	embeddedName = regexp.MustCompile(`sqlite|duckdb`)
	remoteName   = regexp.MustCompile(`postgres|pgx|pgdriver|mysql|mssql|sqlserver|oracle|godror|clickhouse|snowflake|^hdb$|/go-hdb`)
	// These put a deadline on every read, five minutes away unless it is set.
	limitedName = regexp.MustCompile(`clickhouse|^hdb$|/go-hdb`)
)

type driverName string

// isRemote reports whether any of the drivers that a handle can have, if those are known, uses the network.
func isRemote(c *call, drivers []string) bool {
	if drivers == nil {
		drivers = []string{""}
	}
	return slices.ContainsFunc(drivers, func(driver string) bool {
		return effects.Remember(c, driverName(driver), func() bool { return !isEmbedded(c, driver) })
	})
}

// isEmbedded reports whether a driver runs in the process. For one that cannot be
// told by its name, it asks which drivers are linked.
func isEmbedded(c *call, driver string) bool {
	if embeddedName.MatchString(driver) || remoteName.MatchString(driver) {
		return embeddedName.MatchString(driver)
	}
	var linked trace.Drivers
	for _, lib := range c.Libraries() {
		linked |= DriverIn(lib.Path)
	}
	return linked&^trace.RemoteClient == trace.EmbeddedDriver
}

// isPgx reports whether pgx is the only driver that a handle can have. If those are not known, it asks which are linked.
func isPgx(c *call, drivers []string) bool {
	if drivers == nil {
		drivers = linkedRemoteDrivers(c)
	}
	return drivers != nil && !slices.ContainsFunc(drivers, func(driver string) bool { return !strings.Contains(driver, "pgx") })
}

type linkedDrivers struct{}

func linkedRemoteDrivers(c *call) []string {
	return effects.Remember(c, linkedDrivers{}, func() (paths []string) {
		for _, lib := range c.Libraries() {
			if DriverIn(lib.Path)&(trace.RemoteDriver|trace.LimitedDriver) != 0 {
				paths = append(paths, lib.Path)
			}
		}
		return paths
	})
}

// DriverIn returns the kind of SQL driver that a third party's package registers, if any.
func DriverIn(path string) trace.Drivers {
	switch {
	case strings.HasPrefix(path, "github.com/jackc/") && !strings.HasSuffix(path, "/stdlib"):
		return trace.RemoteClient
	case limitedName.MatchString(path), path == pgdriverPath:
		return trace.LimitedDriver
	case remoteName.MatchString(path), strings.HasPrefix(path, "github.com/lib/pq"), strings.Contains(path, "/go-ora"):
		return trace.RemoteDriver
	case embeddedName.MatchString(path):
		return trace.EmbeddedDriver
	}
	return 0
}

// connectorType is that of a driver.Connector whose driver and DSN are known.
const connectorType = "database/sql/driver:Connector"

func openConnector(c *call) value {
	if connector := c.Arg(0); abs.TypeOf(abs.Concrete(connector)) == connectorType {
		return c.NewWith(sqlDBType, fields{driverField: c.Get(connector, driverField), dsnField: c.Get(connector, dsnField)})
	} else if boxed, ok := connector.(*abs.Boxed); ok && limitedName.MatchString(ir.PackageOf(boxed.Type)) {
		return c.NewWith(sqlDBType, fields{driverField: abs.Text(ir.PackageOf(boxed.Type))})
	}
	return c.NewWith(sqlDBType, fields{driverField: c.Make.Setting(ir.String)})
}

// limitsStatements reports whether a handle's DSN or driver limits every statement.
func limitsStatements(c *call, handle value) bool {
	dsn, _ := abs.TextOf(c.Get(handle, dsnField))
	driver, _ := abs.TextOf(c.Get(handle, driverField))
	return dsnLimit.MatchString(dsn) || limitedName.MatchString(driver)
}

// limitedDSN stands for a DSN that limits every statement.
const limitedDSN = abs.Text("readTimeout=")

// driverRows are what database/sql calls on the user's behalf.
var driverRows = rows{"*": pure, "Open DialOpen *.Open *.Connect *.Dial *.DialTimeout": notModelled}

var mysql = library{
	paths: []string{"github.com/go-sql-driver/mysql"}, network: true,
	funcs: with(driverRows, rows{
		"NewConfig":        builds(func(c *call) value { return mysqlConfig(c, abs.Zero) }),
		"ParseDSN":         builds(func(c *call) value { return mysqlConfig(c, c.Arg(0)) }),
		"Config.Clone":     builds(func(c *call) value { return c.Clone(c.Arg(0)) }),
		"Config.FormatDSN": builds(mysqlDSN),
		"NewConnector": builds(func(c *call) value {
			return c.NewWith(connectorType, fields{driverField: abs.Text("mysql"), dsnField: mysqlDSN(c)})
		}),
	}),
}

// mysqlConfig returns a Config of which only the limits are known.
func mysqlConfig(c *call, dsn value) value {
	config := c.NewLike("", c.Make.Setting(ir.Struct))
	c.Set(config, dsnField, dsn)
	c.Set(config, "ReadTimeout", abs.Zero)
	c.Set(config, limitedField, abs.False)
	return config
}

func mysqlDSN(c *call) value {
	config := c.Arg(0)
	seen := c.Seen(config) || c.Get(config, limitedField) == abs.False
	dsn, _ := abs.TextOf(c.Get(config, dsnField))
	if d := c.Get(config, "ReadTimeout"); abs.IsSet(d) && (seen || !abs.IsUnknown(d)) || dsnLimit.MatchString(dsn) {
		return limitedDSN
	}
	return c.Computed(ir.String, config)
}

var libPQ = library{
	paths: []string{"github.com/lib/pq/..."}, network: true,
	funcs: with(driverRows, rows{
		"NewConnector": builds(func(c *call) value {
			return c.NewWith(connectorType, fields{driverField: abs.Text("postgres"), dsnField: c.Arg(0)})
		}),
		"Listener.Listen": subscribes("it waits until the listener has connected"),
		"Listener.Ping Listener.Unlisten Listener.UnlistenAll NewListenerConn ListenerConn.Listen ListenerConn.Unlisten ListenerConn.UnlistenAll " +
			"ListenerConn.Ping ListenerConn.ExecSimpleQuery": cannotBeLimited("a listener of lib/pq has no deadlines"),
	}),
	rest: unlistedWithContext,
}

const pgdriverPath = "github.com/uptrace/bun/driver/pgdriver"

// pgdriver is bun's driver for Postgres. It puts a deadline on every read.
var pgdriver = library{
	paths: []string{pgdriverPath}, network: true,
	funcs: with(driverRows, rows{
		"WithReadTimeout WithTimeout": option("ReadTimeout"),
		"NewConnector": builds(func(c *call) value {
			connector := c.NewWith(connectorType, fields{driverField: abs.Text("pgdriver"), "ReadTimeout": abs.Duration(10 * time.Second)})
			if applyOptions(c, connector, c.Arg(0)); abs.IsSet(c.Get(connector, "ReadTimeout")) {
				c.Set(connector, dsnField, limitedDSN)
			}
			return connector
		}),
		"Conn.Begin Conn.Prepare":                                   notModelled,
		"Listener.Channel Listener.Receive Listener.ReceiveTimeout": subscribes("it waits for a notification"),
	}),
	rest: func(name string, in ir.Classes) (row, bool) {
		if strings.HasPrefix(name, "With") {
			return ignoredOption, true
		}
		return unlistedWithContext(name, in)
	},
}
