// Command compare times blit8 beside its peers and prints the result as
// Markdown. Every runner's output is checked before anything is timed.
//
//	go run -tags peers ./bench/compare -chart docs/speed.svg
//	go run -tags peers ./bench/compare -run '^width/key/' -time 50ms
//
// The peers need Debian's liballegro4-dev and libsdl2-dev. Without the tag,
// the only peers are those in Go.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"time"

	"github.com/blit8/blit8/bench"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("compare: ")
	pattern := regexp.MustCompile(`^([^w]|w[^i])`)
	flag.TextVar(pattern, "run", pattern, "time the cases that match this `regexp`; the default leaves out width/")
	artDir := flag.String("art", "", "take the art from `folder`/tiles and folder/sprites")
	budget := flag.Duration("time", 500*time.Millisecond, "how long to spend on each case")
	chart := flag.String("chart", "", "draw the headline cases to this SVG `file`")
	flag.Parse()

	cases, err := bench.Cases(*artDir)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s, %s, %s/%s. Median nanoseconds a pixel, and speed-up over the fastest peer.\n", cpuName(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	var results []result
	var report table
	for _, c := range cases {
		if !pattern.MatchString(c.Name) {
			continue
		}
		w := c.Build()
		if err := w.Verify(); err != nil {
			log.Fatalf("%s: %v", c.Name, err)
		}
		runtime.GC()
		r := newResult(c.Name, w.Runners, w.Measure(*budget))
		w.Close()
		results = append(results, r)
		fmt.Print(report.row(r))
	}
	if len(results) == 0 {
		log.Fatalf("no case matches %q", pattern)
	}
	fmt.Print(targetReport(results))
	if *chart != "" {
		if err := os.WriteFile(*chart, drawChart(results), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

func cpuName() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	found := regexp.MustCompile(`cpu family\s*: (.*)\nmodel\s*: (.*)\nmodel name\s*: (.*)`).FindSubmatch(info)
	if found == nil {
		return "Unknown CPU"
	}
	return fmt.Sprintf("%s (family %s, model %s)", found[3], found[1], found[2])
}
