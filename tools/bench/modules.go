//go:build linux

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// module is what a tool is given in one run.
type module struct {
	name      string
	files     []string // source and target, or one file with both
	functions []string // the source function of each pair, in file order
}

// selection narrows a folder down to some of its pairs.
type selection struct {
	match, list, without string
}

func findModules(folder string, s selection) ([]module, error) {
	wanted, err := s.compile()
	if err != nil {
		return nil, err
	}
	var modules []module
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		m, err := readModule(folder, path)
		m.functions = slices.DeleteFunc(m.functions, func(f string) bool { return !wanted(m.name + "@" + f) })
		if len(m.functions) > 0 {
			modules = append(modules, m)
		}
		return err
	})
	switch {
	case err != nil:
		return nil, fmt.Errorf("reading %s: %w", folder, err)
	case len(modules) == 0:
		return nil, fmt.Errorf("no pair is selected in %s", folder)
	}
	return modules, nil
}

// readModule returns no functions for a file that starts no module.
func readModule(folder, path string) (module, error) {
	file := filepath.Join(folder, path)
	if name, ok := strings.CutSuffix(path, ".src.ll"); ok {
		target := filepath.Join(folder, name+".tgt.ll")
		sources, err := definitions(file)
		targets, targetErr := definitions(target)
		if len(sources) > 1 { // a lone function needs no namesake
			sources = slices.DeleteFunc(sources, func(f string) bool {
				return !slices.Contains(targets, f) && !slices.Contains(targets, targetOf(f))
			})
		}
		return module{name, []string{file, target}, sources}, errors.Join(err, targetErr)
	}
	name, ok := strings.CutSuffix(path, ".ll")
	if _, err := os.Stat(strings.TrimSuffix(filepath.Join(folder, name), filepath.Ext(name)) + ".src.ll"); !ok || err == nil {
		return module{}, nil // not IR, or a companion of a source, such as NAME.tgt.ll
	}
	all, err := definitions(file)
	m := module{name: name, files: []string{file}}
	for i, f := range all {
		// In Alive2's "define … => define …" the two may share a name.
		if slices.Contains(all, targetOf(f)) || slices.Contains(all[i+1:], f) {
			m.functions = append(m.functions, f)
		}
	}
	return m, err
}

// targetOf returns tgt2 for src2, and "" for a name that is no source's.
func targetOf(function string) string {
	if suffix, ok := strings.CutPrefix(function, "src"); ok {
		return "tgt" + suffix
	}
	return ""
}

// definitions does without fpverify's reader, so that a pair it cannot read still counts against it.
func definitions(file string) ([]string, error) {
	text, err := os.ReadFile(file)
	var names []string
	for _, match := range regexp.MustCompile(`(?m)^\s*define\b[^@]*@("[^"]+"|[-\w$.]+)`).FindAllSubmatch(text, -1) {
		names = append(names, strings.Trim(string(match[1]), `"`))
	}
	return names, err
}

// compile returns a test of MODULE@FUNCTION.
func (s selection) compile() (func(pair string) bool, error) {
	pattern, err := regexp.Compile(s.match)
	switch {
	case err != nil:
		return nil, err
	case s.list == "" && s.without != "":
		return nil, errors.New("-without needs -list")
	case s.list == "":
		return pattern.MatchString, nil
	}
	listed, err := s.readList()
	return func(pair string) bool { return listed[pair] && pattern.MatchString(pair) }, err
}

func (s selection) readList() (map[string]bool, error) {
	text, err := os.ReadFile(s.list)
	if err != nil {
		return nil, err
	}
	rows := strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
	header := strings.Split(rows[0], "\t")
	name, function, tags := slices.Index(header, "module"), slices.Index(header, "function"), slices.Index(header, "tags")
	if name < 0 || function < 0 || tags < 0 && s.without != "" {
		return nil, fmt.Errorf("%s:1: need the columns module and function, and tags for -without", s.list)
	}
	unwanted := func(tag string) bool { return slices.Contains(strings.Split(s.without, ","), tag) }
	listed := map[string]bool{}
	for i, row := range rows[1:] {
		switch cells := strings.Split(row, "\t"); {
		case row == "":
		case len(cells) != len(header):
			return nil, fmt.Errorf("%s:%d: %d columns where the header has %d", s.list, i+2, len(cells), len(header))
		case s.without == "" || !slices.ContainsFunc(strings.Split(cells[tags], ","), unwanted):
			listed[cells[name]+"@"+cells[function]] = true
		}
	}
	return listed, nil
}
