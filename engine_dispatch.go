package blit8

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// This file is the one place that decides which kernel runs, and starts it.

// A kernel is the number of an assembly function. The generator names them.
type kernel int

// pureGo stands for no kernel.
const pureGo kernel = 0

type kernelFact struct {
	name        string
	lanes       int  // bytes in its vectors
	clipsGroups bool // it is a tile kernel that can leave out any columns
}

// tierChoices is how the generator says which kernels a tier runs.
type tierChoices struct {
	tier    kernels.Tier
	choices []choice
}

// A choice gives an operation a kernel from some width up, until the next choice.
type choice struct {
	op     op.Op
	from   int
	kernel kernel
}

// oneRowOf, added to a choice's width, makes it only for single rows of just that width.
const oneRowOf = 1 << 16

func (c choice) enter(byClass *[op.MaxClasses]uint16) {
	if c.from > oneRowOf {
		byClass[op.SpanClass(c.from-oneRowOf)] = uint16(c.kernel)
		return
	}
	for class := int(op.Class(c.from)); class < len(op.ClassStarts); class++ {
		byClass[class] = uint16(c.kernel)
	}
	for _, width := range op.SpanWidths {
		byClass[op.SpanClass(width)] = byClass[op.Class(width)]
	}
}

// A tier is the number of a kernels.Tier that can run here.
type tier uint8

const (
	noTier tier = iota
	genericTier
	firstAssemblyTier
)

// tierKernels holds the kernel for each operation and class of width.
type tierKernels [op.Count][op.MaxClasses]uint16

var (
	tierNumbers [256]tier // by kernels.Tier
	kernelTable [int(firstAssemblyTier) + len(assemblyTiers)]tierKernels
	kernelsOf   [256]*tierKernels // by kernels.Tier, or nil if it cannot run. It saves a short span two steps.
)

func init() {
	tierNumbers[kernels.Generic] = genericTier
	for i, t := range assemblyTiers {
		if !slices.Contains(kernels.Available(), t.tier) {
			continue
		}
		number := firstAssemblyTier + tier(i)
		tierNumbers[t.tier] = number
		for _, c := range t.choices {
			c.enter(&kernelTable[number][c.op])
		}
	}
	tierNumbers[kernels.Auto] = tierNumbers[kernels.Best()]
	for t, number := range tierNumbers {
		if number != noTier {
			kernelsOf[t] = &kernelTable[number]
		}
	}
}

// resolve returns the tier that runs when a caller names t.
func resolve(t kernels.Tier) tier {
	if tierNumbers[t] == noTier {
		panic(tierError(t))
	}
	return tierNumbers[t]
}

// A tierError formats its message late, which lets resolve be inlined.
type tierError kernels.Tier

func (t tierError) Error() string {
	return fmt.Sprintf("blit8: tier %v cannot run here; the best that can is %v", kernels.Tier(t), kernels.Best())
}

// kernel returns what does an operation on rows of a width.
func (t tier) kernel(o op.Op, width int) kernel {
	return kernel(kernelTable[t][o%op.Count][op.Class(width)])
}

// forSpan returns the kernel that suits a single row. It can do more rows too.
func (t *tierKernels) forSpan(o op.Op, width int) kernel {
	return kernel(t[o%op.Count][op.SpanClass(width)])
}

func (k kernel) lanes() int { return kernelFacts[k].lanes }

// start calls the assembly directly. Through a func value, the argument and the
// caller's buffers would escape to the heap.
func (k kernel) start(arg unsafe.Pointer) {
	_ = &kernelFacts[k] // runKernel does not check its jump
	runKernel(arg, k)
}

// Each type of argument has a method that runs a kernel on it.

func (j *job) launch(k kernel) {
	j.tellRaceDetector()
	k.start(unsafe.Pointer(j))
}

// Kernels read a batch as a job, so this fails to compile unless they start alike.
var _ = [1]int{}[unsafe.Offsetof(batch{}.rects)-unsafe.Offsetof(job{}.rect)]

func (b *batch) launch(k kernel) {
	b.tellRaceDetector()
	k.start(unsafe.Pointer(b))
}

func (j *stampJob) launch(k kernel) {
	k.start(unsafe.Pointer(j))
	j.tellRaceDetector() // only now is it known how many were drawn
}

func (j *tileJob) launch(k kernel, tileSize int) {
	j.tellRaceDetector(tileSize, k)
	k.start(unsafe.Pointer(j))
}

func (c *comparison) launch(k kernel) {
	c.tellRaceDetector()
	k.start(unsafe.Pointer(c))
}

func (s *survey) launch(k kernel) {
	s.tellRaceDetector()
	k.start(unsafe.Pointer(s))
}

func (m *magnification) launch(k kernel) {
	m.tellRaceDetector()
	k.start(unsafe.Pointer(m))
}

func (r *resampling) launch(k kernel) {
	r.tellRaceDetector(k.lanes())
	k.start(unsafe.Pointer(r))
}

func (s *stretching) launch(by stretcher) {
	s.tellRaceDetector(by)
	by.kernel.start(unsafe.Pointer(s))
}

func (s *span) launch(k kernel) {
	s.tellRaceDetector()
	k.start(unsafe.Pointer(s))
}

func (t *tracing) launch(k kernel, p *patch) {
	t.tellRaceDetector(p, k.window())
	k.start(unsafe.Pointer(t))
}

func (j *cellJob) launch(k kernel) {
	j.tellRaceDetector()
	k.start(unsafe.Pointer(j))
}

// A search touches no memory of the caller's.
func (s *search) launch(k kernel) { k.start(unsafe.Pointer(s)) }
