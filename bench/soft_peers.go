//go:build peers

package bench

// #include "peers.h"
import "C"

func (s softDrawing) addPeers(w *Workload) {
	var alphas []C.picture
	for _, alpha := range s.alphas {
		alphas = append(alphas, picture(w, alpha))
	}
	work := &C.soft_drawing{
		drawing: s.toC(w, method{}), alphas: pin(w, &alphas[0]), tables: pinAs[C.uint8_t](w, s.tables),
		levels: pinAs[C.uint8_t](w, s.levelsByAlpha()), solid: C.int(len(s.tables) - 1), fills: cBool(s.fills), index: fillIndex,
	}
	for _, op := range []operation{opBlend, opBlend | opKey} {
		addC(w, "soft_sprites", op, 0, 0, work)
	}
}
