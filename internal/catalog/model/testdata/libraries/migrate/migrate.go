package migrate

import "github.com/golang-migrate/migrate/v4"

func Up(m *migrate.Migrate) error {
	return m.Up() // want notimeout/fine
}

func Close(m *migrate.Migrate) { // want call/none
	m.Close()
}
