// Runs the scripts of the page at a URL, with just enough of a browser around
// them. It draws one frame, at a time in milliseconds, and prints what shows as JSON.
const { runInThisContext } = require("node:vm");
const [url, time] = process.argv.slice(2);

const fetchURL = fetch;
globalThis.fetch = name => fetchURL(new URL(name, url));
const text = async name => (await fetch(name)).text();

text("").then(async html => {
	let pixels;
	const elements = {};
	for (const [, id] of html.matchAll(/ id="(\w+)"/g)) {
		elements[id] = { options: [], add(option) { this.options.push(option.text); } };
	}
	const [, width, height] = html.match(/<canvas .*width="(\d+)" height="(\d+)"/).map(Number);
	Object.assign(elements.screen, {
		width, height,
		getContext: () => ({
			createImageData: (w, h) => ({ data: new Uint8ClampedArray(4 * w * h) }),
			putImageData: picture => { pixels = Buffer.from(picture.data).toString("base64"); },
		}),
	});
	globalThis.document = { getElementById: id => elements[id] };
	globalThis.Option = function (text) { this.text = text; };
	globalThis.requestAnimationFrame = draw => {
		if (!pixels) {
			setTimeout(draw, 0, Number(time));
			return;
		}
		const shown = { width, height, pixels, tiers: elements.tier.options, status: elements.status.textContent };
		process.stdout.write(JSON.stringify(shown), () => process.exit());
	};
	for (const [, src, body] of html.matchAll(/<script(?: src="(.*?)")?>(.*?)<\/script>/gs)) {
		runInThisContext(src ? await text(src) : body);
	}
});
