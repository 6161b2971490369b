package blit8

import (
	"fmt"
	"image"

	"github.com/blit8/blit8/kernels"
)

// AppendChanges appends rectangles that cover every pixel in which two frames
// differ, and returns the longer slice. They do not overlap, and each side of
// each has a changed pixel on it. Changes that lie close together share one.
//
// It appends no more than fit the capacity of rects, and at most 1024, by
// merging changes that lie further apart. Only a slice with no room at all
// grows, by one rectangle around every change.
//
// It compares indices and ignores both palettes. It panics unless the frames
// have the same bounds.
func AppendChanges(rects []image.Rectangle, before, after *image.Paletted, tier kernels.Tier) []image.Rectangle {
	t := resolve(tier)
	check("before", before)
	check("after", after)
	if !before.Rect.Eq(after.Rect) {
		panic(fmt.Sprintf("blit8: before.Rect is %v, but after.Rect is %v", before.Rect.String(), after.Rect.String()))
	}
	var spare [1]image.Rectangle
	room := rects[len(rects):min(cap(rects), len(rects)+maxChanges)]
	if len(room) == 0 {
		room = spare[:]
	}
	for _, r := range room[:findChanges(room, before, after, t)] {
		rects = append(rects, r.Add(after.Rect.Min))
	}
	return rects
}
