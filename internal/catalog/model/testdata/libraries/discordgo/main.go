// discordgo has no model. It calls each handler with the session that it was added to.
package main

import (
	"net/http"

	"github.com/bwmarrin/discordgo"
)

func main() {
	prompt, _ := discordgo.New("")
	prompt.AddHandler(greet)

	patient, _ := discordgo.New("")
	patient.Client = &http.Client{} // want notimeout/client
	patient.AddHandler(func(s *discordgo.Session, m *discordgo.MessageDelete) { s.Channel(m.ChannelID) })
}

func greet(s *discordgo.Session, m *discordgo.MessageCreate) {
	s.Channel(m.ChannelID) // want notimeout/fine
}
