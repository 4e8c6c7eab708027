package gorm

import (
	"container/list"

	"gorm.io/gorm"
)

// Each transaction begins alike, but is for another folder.
func ScansFolders(db *gorm.DB, folders *list.List, indexed chan struct{}) {
	for folders.Front() != nil {
		path := folders.Remove(folders.Front()).(string)
		if db.Transaction(func(tx *gorm.DB) error { return tx.Exec("INSERT INTO albums VALUES (?)", path).Error }) != nil { // want notimeout/fine
			continue
		}
		<-indexed
	}
}

func InsistsOnAFolder(db *gorm.DB, path string) (err error) {
	for attempt := 0; attempt < 5; attempt++ { // want naiveretry/no-pause
		err = db.Transaction(func(tx *gorm.DB) error { // want notimeout/fine retrylogical/fine
			err = tx.Exec("INSERT INTO albums VALUES (?, ?)", path, attempt).Error // want notimeout/fine
			return err
		})
		if err == nil {
			break
		}
	}
	return err
}
