package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A suite is the test programs, and how to run them.
type suite struct {
	architecture
	root, temp string
	emulator   []string
	short      bool
	skip       *regexp.Regexp // matches the tests to leave out
}

func (a architecture) file() string { return "kernels_" + a.name + ".s" }

const selector = `package blit8

import ("os"; "strconv")

var mutant, _ = strconv.Atoi(os.Getenv("BLIT8_MUTANT"))
`

// build compiles the tests with other assembly.
func (s suite) build(assembly string) error {
	root, err := filepath.Abs(s.root)
	if err != nil {
		return err
	}
	replace := map[string]string{}
	for name, text := range map[string]string{s.file(): assembly, "mutant.go": selector} {
		replace[filepath.Join(root, name)] = filepath.Join(s.temp, name)
		err = errors.Join(err, os.WriteFile(filepath.Join(s.temp, name), []byte(text), 0o666))
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace})
	if err := errors.Join(err, os.WriteFile(filepath.Join(s.temp, "overlay.json"), overlay, 0o666)); err != nil {
		return err
	}
	compile := exec.Command("go", "test", "-C", root, "-overlay", filepath.Join(s.temp, "overlay.json"), "-vet=off", "-c", "-o", s.temp, ".", "./fuzz", "./kernels")
	compile.Env = slices.Concat(os.Environ(), s.env, []string{"GOARCH=" + s.name})
	if out, err := compile.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
}

// start runs one of the programs with a mutant, or with none if that is 0.
func (s suite) start(ctx context.Context, mutant int, program string, args ...string) (output string, err error) {
	args = slices.Concat(s.emulator, []string{filepath.Join(s.temp, program), "-test.failfast", fmt.Sprint("-test.short=", s.short)}, args)
	test := exec.CommandContext(ctx, args[0], args[1:]...)
	test.Env = append(os.Environ(), fmt.Sprint("BLIT8_MUTANT=", mutant), "GOMAXPROCS=1", "BLIT8_WANT_TIER="+s.best.String())
	out, err := test.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return string(out), nil
}

// A test is one test function, or the seeds of one fuzz target.
type test struct {
	program, name string
	takes         time.Duration
}

func (s suite) pass(ctx context.Context, t test, mutant int) error {
	_, err := s.start(ctx, mutant, t.program, "-test.run=^"+t.name+"$")
	return err
}

// timeTests returns the tests, quickest first. They must all pass, on the best tier.
func (s suite) timeTests() (tests []test, err error) {
	ctx := context.Background()
	if err := s.pass(ctx, test{program: "kernels.test", name: "TestNoTierIsSkipped"}, 0); err != nil {
		return nil, err
	}
	for _, program := range []string{"fuzz.test", "blit8.test"} {
		names, err := s.start(ctx, 0, program, "-test.list=^(Test|Fuzz)")
		if err != nil {
			return nil, err
		}
		for name := range strings.FieldsSeq(names) {
			if s.skip.MatchString(name) {
				continue
			}
			t, start := test{program: program, name: name}, time.Now()
			if err := s.pass(ctx, t, 0); err != nil {
				return nil, err
			}
			t.takes = time.Since(start)
			tests = append(tests, t)
		}
	}
	slices.SortFunc(tests, func(a, b test) int { return cmp.Compare(a.takes, b.takes) })
	return tests, nil
}

// topics pairs the names of kernels with those of the tests most likely to reach them. The first match counts.
var topics = [][2]*regexp.Regexp{
	{regexp.MustCompile(`Tile|Turned|Survey|Stencil`), regexp.MustCompile(`(Draw|Sweep)Tiles|Grids`)},
	{regexp.MustCompile(`Expand|Default|Patched|Resample`), regexp.MustCompile(`(Fuzz|Sweep)Expand`)},
	{regexp.MustCompile(`Stretch`), regexp.MustCompile(`Stretch`)},
	{regexp.MustCompile(`Search`), regexp.MustCompile(`Match`)},
	{regexp.MustCompile(`Lookup`), regexp.MustCompile(`Lookup`)},
	{regexp.MustCompile(`Fill`), regexp.MustCompile(`Fill`)},
	{regexp.MustCompile(`Cells`), regexp.MustCompile(`Packed`)},
	{regexp.MustCompile(``), regexp.MustCompile(`(Fuzz|Sweep)(Draw|Many)$`)},
}

// catches reports whether any test fails with a mutant of a kernel. The order only saves time.
func (s suite) catches(tests []test, mutant int, kernel string) bool {
	topic := topics[slices.IndexFunc(topics, func(t [2]*regexp.Regexp) bool { return t[0].MatchString(kernel) })][1]
	fails := func(t test) bool {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second+8*t.takes) // a mutant may loop for ever
		defer cancel()
		return s.pass(ctx, t, mutant) != nil
	}
	return slices.ContainsFunc(tests, func(t test) bool { return topic.MatchString(t.name) && fails(t) }) ||
		slices.ContainsFunc(tests, func(t test) bool { return !topic.MatchString(t.name) && fails(t) })
}
