package quantize

var bayer = [4][4]uint8{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

// Rank returns a pixel's turn in ordered dithering, from 0 to 15. The pixels that
// come before any turn are evenly spread.
func Rank(x, y int) uint8 { return bayer[y&3][x&3] }
