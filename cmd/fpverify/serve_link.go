package main

import (
	"context"
	"errors"
	"net/url"

	"github.com/spf13/cobra"

	"fpverify/internal/batch"
	"fpverify/internal/report"
	"fpverify/internal/teach/link"
	"fpverify/internal/verdict"
	"fpverify/semantics"
)

// linkFlags ask for the link that opens each pair in the playground.
type linkFlags struct {
	wanted bool
	base   string
}

func (l *linkFlags) register(cmd *cobra.Command) {
	l.base = "http://" + link.DefaultHost + "/"
	cmd.Flags().BoolVar(&l.wanted, "link", false, "print a link that opens each pair in the playground")
	cmd.Flags().Func("playground", "print such links, to the playground at this `URL` and not that of serve", func(text string) error {
		address, err := url.Parse(text)
		if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" {
			return errors.New("want an address that starts with http:// or https://")
		}
		l.wanted, l.base = true, address.String()
		return nil
	})
}

// followUp links each pair, under the NaN model that gave its verdict.
func (l *linkFlags) followUp(opts verdict.Options) batch.FollowUp {
	return func(_ context.Context, entry *report.Entry, _ batch.CheckFunc) {
		if entry.Problem != "" {
			return
		}
		own := opts
		if model := entry.Result.NaN; model != allNaNModels {
			own.NaN = semantics.NaNModel(model)
		}
		entry.Link = link.To(l.base, entry.Pair, own)
	}
}
