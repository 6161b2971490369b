// Package bench times blit8, through its public API, beside other ways to get
// the same pixels. One list of cases serves the Go benchmarks, the tests that
// compare outputs, and the command in compare.
//
// The build tag peers adds Allegro 4, SDL2 and C loops, through cgo.
package bench

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/blit8/blit8/kernels"
)

// A Case is one operation on one kind of input.
type Case struct {
	// Name is group/operation/input.
	Name string
	// Build prepares the inputs, which can be large.
	Build func() *Workload
}

// Groups describes each group of cases, in Markdown.
var Groups = map[string]string{
	"tiles": "One scrolled 672×400 layer of 512 different tiles, cleared first unless it is `copy`. The atlas is one tile wide, or 32 for `-sheet`.\n" +
		"`flips` flips tiles at random, and `banks` also gives each one of eight remaps. The C and Go loops always have the narrow atlas, and draw into a border instead of clipping.",
	"batch":      "1,500 sprites from one sheet on a 672×400 frame, or as many fills of 1 to 9 pixels on 128×128.",
	"frame":      "Three layers of 8×8 tiles, 128 sprites of 16×16 and the expansion, through `scene`.",
	"scene":      "Two layers of 64×64 tiles and large sprites, with blends that cover the frame about once, expanded to RGB565.",
	"expand":     "`Expander.Expand`, by palette and format.",
	"scale":      "320×200 expanded at each `Scale`, by pixels written.",
	"width":      "Every width from 1 to 65, at a height of 16.",
	"draw":       "`Draw`, for each of many sprites on a 640×480 frame, or for one image that covers the frame.",
	"packed":     "`DrawPacked`, on the same input as the cases of the same name in draw.",
	"span":       "`DrawSpan`, by length.",
	"call":       "Single small calls, beside the Go loop alone: a Go program would spend longer on reaching C than on drawing.",
	"fill":       "`Fill`, of the large sprites' rectangles or of the frame.",
	"stretch":    "Keyed `Stretch`, by pixels written.",
	"soft":       "`DrawSoft` and `FillSoft`, by palette and number of levels. `edges` are mostly clear or solid, and a `glow` is mostly neither. C and Go read the level tables.",
	"changes":    "`AppendChanges` with room for 32 rectangles, by what changed, beside `bytes.Equal` on two equal frames.",
	"sample":     "`SampleSpan` on a floor in perspective, by the texture's size and the span's length.",
	"transform":  "`Transform`, with each sprite at its own angle, by pixels covered. The C and Go loops are given their bounds and steps ready made.",
	"lookup":     "`Lookup` in 32 light levels, by length.",
	"image-draw": "Package `draw` on the best tier, beside the package that it replaces, by source, destination and operation. `mono` is a palette of two colours.",
	"prepare":    "In nanoseconds a call. `alpha-beside-approximate` lets Allegro use its `rgb_map`, which does not always find the nearest colour.",
}

func (c Case) group() string {
	group, _, _ := strings.Cut(c.Name, "/")
	return group
}

// A Workload is a batch of work, and the runners that can do it.
type Workload struct {
	// Pixels is how many a batch covers, transparent ones included.
	Pixels  int
	Runners []Runner

	output  func() []byte
	reset   func() // restores what a batch changes; may be nil
	cleanUp []func()
}

// Role says why a runner is timed.
type Role int

// The roles.
const (
	Tier  Role = iota // blit8
	Loop              // a plain Go loop
	Peer              // another library, or C
	Limit             // not a way to do the job, but a yardstick, such as moving the same bytes
)

// A Runner does one batch each time Run is called.
type Runner struct {
	Name string
	Role Role
	Run  func()
	// differs marks a peer that does the same job by a rule of its own.
	differs bool
}

func (w *Workload) add(name string, role Role, run func()) {
	w.Runners = append(w.Runners, Runner{Name: name, Role: role, Run: run})
}

func (w *Workload) addTiers(run func(kernels.Tier)) {
	for _, tier := range kernels.Available() {
		w.add(tier.String(), Tier, func() { run(tier) })
	}
}

// A job is work that others than blit8 can do.
type job interface {
	addLoops(*Workload) // in Go
	addPeers(*Workload) // through cgo, if the build has them
}

func (w *Workload) against(j job) *Workload {
	j.addLoops(w)
	j.addPeers(w)
	return w
}

// Close frees what the peers hold.
func (w *Workload) Close() {
	for _, f := range slices.Backward(w.cleanUp) {
		f()
	}
}

// Time returns how long one batch takes, starting from the same pixels each
// time. Blending again and again would narrow the colours, and flatter the cache.
func (w *Workload) Time(r Runner) time.Duration {
	if w.reset != nil {
		w.reset()
	}
	start := time.Now()
	r.Run()
	return time.Since(start)
}

// Verify checks that every runner writes the same bytes.
func (w *Workload) Verify() error {
	var want []byte
	for _, r := range w.Runners {
		if r.Role == Limit || r.differs {
			continue
		}
		// Otherwise a runner that did nothing would pass on the output of the last.
		if w.reset == nil {
			clear(w.output())
		}
		w.Time(r)
		if want == nil {
			want = bytes.Clone(w.output())
		} else if !bytes.Equal(w.output(), want) {
			return fmt.Errorf("%s and %s give different bytes", r.Name, w.Runners[0].Name)
		}
	}
	return nil
}

// Cases returns every case, on the art in a folder or, for "", on seeded art.
func Cases(artDir string) ([]Case, error) {
	a, err := loadAssets(artDir)
	if err != nil {
		return nil, err
	}
	cases := slices.Concat(a.tileCases(), a.batchCases(), a.frameCases(), a.sceneCases(), a.expandCases(), a.drawCases(),
		a.callCases(), a.fillCases(), a.stretchCases(), a.samplingCases(), a.softCases(), a.changeCases(), a.dropInCases(), a.tableCases())
	// Each group goes where its first case is.
	order := map[string]int{}
	for i, c := range slices.Backward(cases) {
		order[c.group()] = i
	}
	slices.SortStableFunc(cases, func(x, y Case) int { return order[x.group()] - order[y.group()] })
	return cases, nil
}

func named(build func() *Workload, format string, args ...any) Case {
	return Case{fmt.Sprintf(format, args...), build}
}

// repeats returns how often to do a job so that it is long enough to time.
func repeats(pixels int) int { return max(1, (1<<20)/pixels) }
