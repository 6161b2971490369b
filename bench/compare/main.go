// Command compare times blit8 beside its peers and prints the result as
// Markdown. Every runner's output is checked before anything is timed.
//
//	go run -tags peers ./bench/compare -run '^tiles/key/' -tiers avx2,avx512
//	go run -tags peers ./bench/compare -publish
//
// The second, run from the repository's root, rewrites bench/RESULTS.md,
// docs/speed.svg and the table in docs/performance.md.
//
// Built for WebAssembly, -publish times a few cases and rewrites
// bench/RESULTS-wasm.md instead. docs/wasm.md has the command.
//
// The peers need Debian's liballegro4-dev and libsdl2-dev. Without the tag,
// the only peers are those in Go.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/blit8/blit8/bench"
	"github.com/blit8/blit8/kernels"
)

// settings are the command's flags.
type settings struct {
	pattern *regexp.Regexp // nil means every case but those in width/
	tiers   []kernels.Tier
	artDir  string
	budget  time.Duration
	publish bool
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("compare: ")
	s := settings{tiers: kernels.Available()}
	flag.Func("run", "time the cases that match this `regexp` (default all but width/)", func(text string) (err error) {
		s.pattern, err = regexp.Compile(text)
		return err
	})
	flag.Func("tiers", "time only these `tiers`, separated by commas (default all that can run)", func(text string) (err error) {
		s.tiers, err = parseTiers(text)
		return err
	})
	flag.StringVar(&s.artDir, "art", "", "take the art from `folder`/tiles and folder/sprites")
	flag.DurationVar(&s.budget, "time", 200*time.Millisecond, "how long to spend on each case")
	flag.BoolVar(&s.publish, "publish", false, "rewrite "+resultsFile+", "+chartFile+" and the table in "+summaryFile+", or in WebAssembly "+wasmFile)
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; choose cases with -run", flag.Arg(0))
	}
	if err := s.run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// parseTiers returns the named tiers in the order of kernels.Available.
func parseTiers(list string) ([]kernels.Tier, error) {
	named := map[kernels.Tier]bool{}
	for name := range strings.SplitSeq(list, ",") {
		var tier kernels.Tier
		if err := tier.UnmarshalText([]byte(name)); err != nil {
			return nil, err
		}
		if tier == kernels.Auto {
			tier = kernels.Best()
		}
		named[tier] = true
	}
	return slices.DeleteFunc(kernels.Available(), func(t kernels.Tier) bool { return !named[t] }), nil
}

func (s settings) run(out io.Writer) error {
	if s.publish {
		if err := s.checkPublish(); err != nil { // now, and not after minutes of timing
			return err
		}
	}
	cases, err := bench.Cases(s.artDir)
	if err != nil {
		return err
	}
	if cases = slices.DeleteFunc(cases, s.skips); len(cases) == 0 {
		return fmt.Errorf("no case matches %q", s.pattern)
	}
	r := report{machine: machine(), tiers: s.tiers}
	fmt.Fprint(out, r.preface())
	for i, c := range cases {
		timings, err := s.measure(c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		r.results = append(r.results, result{c.Name, timings})
		fmt.Fprint(out, r.row(i))
	}
	switch {
	case s.publish && inWasm:
		return r.publishWasm(".")
	case s.publish:
		return r.publish(".")
	}
	return nil
}

func (s settings) checkPublish() error {
	switch {
	case s.pattern != nil || s.artDir != "":
		return errors.New("-publish takes neither -run nor -art")
	case inWasm && !slices.Contains(s.tiers, kernels.SIMD128):
		return errors.New("-publish needs the tier simd128, and so Go 1.27 or later")
	case !inWasm && !bench.HasPeers:
		return errors.New("-publish needs -tags peers")
	}
	_, _, err := readSummaryPage(".")
	return err
}

func (s settings) skips(c bench.Case) bool {
	if s.publish && inWasm {
		return !slices.ContainsFunc(wasmHeadlines, func(h headline) bool { return h.name == c.Name })
	}
	if s.pattern == nil {
		return strings.HasPrefix(c.Name, "width/")
	}
	return !s.pattern.MatchString(c.Name)
}

func (s settings) measure(c bench.Case) ([]bench.Timing, error) {
	w := c.Build()
	defer w.Close()
	w.Runners = slices.DeleteFunc(w.Runners, func(r bench.Runner) bool {
		return r.Role == bench.Tier && !slices.ContainsFunc(s.tiers, func(t kernels.Tier) bool { return t.String() == r.Name })
	})
	if err := w.Verify(); err != nil {
		return nil, err
	}
	runtime.GC()
	return w.Measure(s.budget), nil
}

func machine() string {
	system := fmt.Sprintf("%s, %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH) + host()
	info, _ := os.ReadFile("/proc/cpuinfo") // other systems go without the CPU's name
	if cpu := regexp.MustCompile(`cpu family\s*: (.*)\nmodel\s*: (.*)\nmodel name\s*: (.*)`).FindSubmatch(info); cpu != nil {
		return fmt.Sprintf("%s (family %s, model %s), %s", cpu[3], cpu[1], cpu[2], system)
	}
	return system
}
