package main

import (
	"testing"

	"fpverify/internal/playground"
	"fpverify/internal/verify"
)

func TestEveryClaimOfEveryLesson(t *testing.T) {
	c := serveCommand{config: playground.Config{Cores: 1, Timeout: verify.DefaultTimeout}}
	server, err := c.newServer(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if len(server.Lessons) < 10 {
		t.Errorf("only %d lessons were found", len(server.Lessons))
	}
	for _, l := range server.Lessons {
		t.Run(l.ID, func(t *testing.T) {
			if err := server.Audit(t.Context(), l, runQuoted); err != nil {
				t.Error(err)
			}
		})
	}
}
