package op

// FrameWidth is the width from which rows are taken to belong to a whole frame.
const FrameWidth = 512

// ClassStarts holds the smallest width of each class. All widths in a class
// use the same kernel. The usual tile sizes are classes of their own.
var ClassStarts = [...]int{1, 2, 4, 5, 8, 9, 16, 17, 32, 33, 64, 65, FrameWidth}

// MaxClasses is a power of two, so that tables by class are quick to index.
const MaxClasses = 16

var classOf = func() (classes [FrameWidth + 1]uint8) {
	for class, start := range ClassStarts {
		for width := start; width < len(classes); width++ {
			classes[width] = uint8(class)
		}
	}
	return classes
}()

// Class returns the index into ClassStarts of a positive width.
func Class(width int) uint8 { return classOf[min(uint(width), FrameWidth)] % MaxClasses }

// SpanWidths holds the widths at which kernels may stack several rows in a
// vector. A single row of each has a class of its own, after those in ClassStarts.
var SpanWidths = [MaxClasses - len(ClassStarts)]int{4, 8, 16}

var spanClassOf = func() [FrameWidth + 1]uint8 {
	classes := classOf
	for i, width := range SpanWidths {
		classes[width] = uint8(len(ClassStarts) + i)
	}
	return classes
}()

// SpanClass is Class for a single row.
func SpanClass(width int) uint8 { return spanClassOf[min(uint(width), FrameWidth)] % MaxClasses }
