package redigo

import (
	"time"

	"github.com/gomodule/redigo/redis"
)

func LimitOnlyForDialing() {
	conn, _ := redis.Dial("tcp", "cache.example:6379", redis.DialConnectTimeout(time.Second)) // want notimeout/fine notimeout/client
	conn.Do("PING")
	redis.DoWithTimeout(conn, time.Second, "PING") // want notimeout/fine
}

func PoolWithoutLimit() {
	pool := &redis.Pool{Dial: func() (redis.Conn, error) {
		return redis.Dial("tcp", "cache.example:6379") // want notimeout/fine notimeout/client
	}}
	redis.String(pool.Get().Do("GET", "cart"))
}

func PoolWithLimit() {
	pool := &redis.Pool{Dial: func() (redis.Conn, error) {
		return redis.Dial("tcp", "cache.example:6379", redis.DialReadTimeout(time.Second)) // want notimeout/fine
	}}
	redis.String(pool.Get().Do("GET", "cart")) // want notimeout/fine
}

func Pipeline() {
	conn, _ := redis.Dial("tcp", "cache.example:6379", redis.DialReadTimeout(time.Second)) // want notimeout/fine
	conn.Send("GET", "cart")
	conn.Flush()   // want notimeout/fine
	conn.Receive() // want notimeout/fine
}

// A dial that fails makes the command fail, so it is no reason to go round.
func SweepsUntilNothingIsLeft() {
	pool := &redis.Pool{Dial: func() (redis.Conn, error) {
		return redis.Dial("tcp", "cache.example:6379", redis.DialReadTimeout(time.Second)) // want notimeout/fine
	}}
	sweep(pool)
}

func sweep(pool *redis.Pool) {
	keys, err := redis.Strings(pool.Get().Do("KEYS", "old:*")) // want notimeout/fine
	if err == nil && len(keys) > 0 {
		pool.Get().Do("DEL", keys[0]) // want notimeout/fine
		sweep(pool)
	}
}
