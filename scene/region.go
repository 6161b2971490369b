package scene

import (
	"image"
	"unsafe"
)

// A region is the addresses of evenly spaced rows of bytes, without the gaps
// between them. The zero region is empty.
type region struct {
	start, end    uintptr // of the first byte, and just past the last
	width, stride int
}

func address[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

func regionOf(pix []uint8, width, height, stride int) region {
	if height == 1 {
		stride = width // the caller's may be large enough to overflow a sum
	}
	start := address(unsafe.SliceData(pix))
	return region{start, start + uintptr((height-1)*stride+width), width, stride}
}

// imageRegion returns where the pixels of m within r are.
func imageRegion(m *image.Paletted, r image.Rectangle) region {
	if r = r.Intersect(m.Rect); r.Empty() {
		return region{}
	}
	return regionOf(m.Pix[m.PixOffset(r.Min.X, r.Min.Y):], r.Dx(), r.Dy(), m.Stride)
}

// sliceRegion returns where a slice's bytes are.
func sliceRegion(s []uint8) region { return regionOf(s, len(s), 1, 0) }

// remapRegion returns where a remap is, which may be nil.
func remapRegion(remap *[256]uint8) region {
	if remap == nil {
		return region{}
	}
	return sliceRegion(remap[:])
}

// near reports whether the regions would overlap if they had no gaps.
func (a region) near(b region) bool { return a.start < b.end && b.start < a.end }

// overlaps reports whether the regions have a byte in common.
func (a region) overlaps(b region) bool { return a.near(b) && a.rowsOverlap(b) }

func (a region) rowsOverlap(b region) bool {
	for row := a.start; row < min(a.end, b.end); row += uintptr(a.stride) {
		if row+uintptr(a.width) <= b.start {
			continue
		}
		// The row either starts within one of b's, or starts in a gap and may reach the next.
		if _, column := floorDiv(int(row-b.start), b.stride); row <= b.start || column < b.width || column+a.width > b.stride {
			return true
		}
		if a.stride == b.stride {
			break // every later row lies in the same gap
		}
	}
	return false
}
