package link

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fpverify/semantics"
)

// A link carries the command's switches that can change a verdict, in the command's spelling.
// The NaN model has a field of its own.

type toggle struct {
	word string
	on   *bool
}

type bound struct {
	prefix string
	n      *int
}

func settings(c *semantics.Config) ([]toggle, []bound) {
	toggles := []toggle{
		{"--nsz=results", &c.NSZResults},
		{"--flush-inputs=may", &c.MayFlushInputs},
		{"--undef-inputs", &c.UndefInputs},
		{"--disable-poison-input", &c.NoPoisonInputs},
	}
	return toggles, []bound{{"--unroll=", &c.Unroll}, {"--max-vscale=", &c.MaxVscale}}
}

const largestBound = 1024

// Switches spells where a configuration departs from the defaults.
func Switches(config semantics.Config) (words []string) {
	toggles, bounds := settings(&config)
	for _, t := range toggles {
		if *t.on {
			words = append(words, t.word)
		}
	}
	for _, b := range bounds {
		if *b.n != 0 {
			words = append(words, b.prefix+strconv.Itoa(*b.n))
		}
	}
	return words
}

// Config reads what Switches spells.
func Config(words []string) (config semantics.Config, err error) {
	toggles, bounds := settings(&config)
	for _, word := range words {
		if i := slices.IndexFunc(toggles, func(t toggle) bool { return t.word == word }); i >= 0 {
			*toggles[i].on = true
			continue
		}
		i := slices.IndexFunc(bounds, func(b bound) bool { return strings.HasPrefix(word, b.prefix) })
		if i < 0 {
			return config, fmt.Errorf("the playground has no switch %s", word)
		}
		n, err := strconv.Atoi(strings.TrimPrefix(word, bounds[i].prefix))
		if err != nil || n < 1 || n > largestBound {
			return config, fmt.Errorf("%s needs a number from 1 to %d", word, largestBound)
		}
		*bounds[i].n = n
	}
	return config, nil
}
