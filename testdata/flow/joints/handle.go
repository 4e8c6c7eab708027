package joints

import (
	"context"

	"gorm.io/driver/postgres"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
)

var office *gorm.DB

func OpenFile() { office, _ = gorm.Open(sqlite.Open("desks.db")) } // want call/none

func OpenServer(dsn string) {
	office, _ = gorm.Open(postgres.Open(dsn), &gorm.Config{DisableAutomaticPing: true}) // want notimeout/joint `no DefaultContextTimeout.*2 calls`
}

func FreeDesks() { office.Table("desks").Update("taken", false) } // want notimeout/sql

func FreeRooms() { office.Exec("UPDATE rooms SET full = false WHERE id = 1") } // want notimeout/sql

// This one has a context to pass on.
func FreeFloors(ctx context.Context) {
	office.Exec("UPDATE floors SET full = false WHERE id = 1") // want notimeout/sql `give it the context`
}
