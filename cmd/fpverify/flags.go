package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"fpverify/internal/batch"
)

// A parsedFlag checks its value as it is read, so that an error names the flag.
type parsedFlag struct {
	text, kind string
	parse      func(string) error
}

func (f *parsedFlag) String() string { return f.text }
func (f *parsedFlag) Type() string   { return f.kind }
func (f *parsedFlag) Set(text string) error {
	f.text = text
	return f.parse(text)
}

// choiceFlag adds a flag that takes one of some words, which the shell can complete.
func choiceFlag(cmd *cobra.Command, name, initial, usage string, words []string, set func(string)) {
	list := strings.Join(words, ", ")
	cmd.Flags().Var(&parsedFlag{initial, "string", func(word string) error {
		if !slices.Contains(words, word) {
			return errors.New("want one of " + list)
		}
		set(word)
		return nil
	}}, name, usage+": "+list)
	must(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

// count returns a flag value that takes a whole number from least to most.
func count(initial, least, most int, set func(int)) *parsedFlag {
	return &parsedFlag{strconv.Itoa(initial), "int", func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < least || n > most {
			return fmt.Errorf("want a whole number from %d to %d", least, most)
		}
		set(n)
		return nil
	}}
}

func positiveDuration(target *time.Duration) *parsedFlag {
	return &parsedFlag{target.String(), "duration", func(text string) (err error) {
		if *target, err = time.ParseDuration(text); err != nil || *target <= 0 {
			return errors.New("want a time with its unit, such as 500ms or 2m")
		}
		return nil
	}}
}

func shard(target *batch.Shard) *parsedFlag {
	return &parsedFlag{"", "string", func(text string) error {
		i, n, _ := strings.Cut(text, "/")
		index, indexErr := strconv.Atoi(i)
		total, totalErr := strconv.Atoi(n)
		if indexErr != nil || totalErr != nil || index < 1 || index > total {
			return errors.New("want I/N, with I from 1 to N")
		}
		*target = batch.Shard{Index: index - 1, Count: total}
		return nil
	}}
}

// must stops on an error that only a misspelled flag name in this package can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
