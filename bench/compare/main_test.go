package main

import (
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/blit8/blit8/bench"
	"github.com/blit8/blit8/kernels"
)

func TestHeadlinesAreCases(t *testing.T) {
	cases, err := bench.Cases("")
	if err != nil {
		t.Fatal(err)
	}
	for _, h := range slices.Concat(headlines, wasmHeadlines) {
		if !slices.ContainsFunc(cases, func(c bench.Case) bool { return c.Name == h.name }) {
			t.Errorf("no case is named %s", h.name)
		}
	}
}

func TestRunTimesOnlyWhatIsChosen(t *testing.T) {
	var out strings.Builder
	s := settings{pattern: regexp.MustCompile(`^batch/key/8x8$`), tiers: []kernels.Tier{kernels.Generic}}
	if err := s.run(&out); err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`which is \| generic \| yardstick \|\n.*\n\| key/8x8 \|.*×.*\n$`).MatchString(out.String()) {
		t.Errorf("want one row with one tier, got:\n%s", &out)
	}
	if s.publish = true; s.run(io.Discard) == nil {
		t.Error("a run of one case was published")
	}
}

func TestPublishShowsALossToTheFastestPeer(t *testing.T) {
	rep := report{tiers: []kernels.Tier{kernels.Generic}, results: []result{{headlines[0].name, []bench.Timing{
		{Name: "generic", Role: bench.Tier, Nanoseconds: 4},
		{Name: "Go", Role: bench.Loop, Nanoseconds: 8},
		{Name: "C, scalar", Role: bench.Peer, Nanoseconds: 2},
		{Name: "memory", Role: bench.Limit, Nanoseconds: 1},
	}}}}
	root := t.TempDir()
	if err := os.CopyFS(root, fstest.MapFS{
		summaryFile: {Data: []byte("before\n" + summaryStart + "stale\n" + summaryEnd + "after\n")},
		resultsFile: {},
	}); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(rep.publish(root), rep.publishWasm(root)); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		resultsFile: `\| 8.000 \| 2.000 \| C, scalar \| 4.000 \(\*\*0.50×\*\*\) \| 4.0× memory \|`,
		summaryFile: `(?s)^before\n<!--[^\n]*\n\n\| Work .*\| C \| 2.000 \| \*\*0.50×\*\* \|.*-->\nafter\n$`,
		wasmFile:    `\| Tile layer, 8×8, opaque \| C \| 2.000 \| \*\*0.50×\*\* \|`,
		chartFile:   `text-anchor='end'[^>]*>0.50×<`,
	} {
		text, err := os.ReadFile(filepath.Join(root, name))
		if err != nil || !regexp.MustCompile(want).Match(text) {
			t.Errorf("%s does not match %s: %v\n%s", name, want, err, text)
		}
	}
	if err := xml.Unmarshal([]byte(rep.chart()), new(any)); err != nil {
		t.Errorf("the chart is not XML: %v", err)
	}
}
