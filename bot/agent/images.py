"""The images that the model is shown. A transcript stores only their addresses, and each request fetches them anew."""

import base64
from contextlib import suppress
from dataclasses import dataclass, field

from bot.agent.llm.model import Block
from bot.runtime.chat import Unavailable
from bot.runtime.steward import Steward

MOST_IMAGES = 4  # in a conversation
LARGEST_BYTES = 3_500_000  # the API takes 5 MB in base64
SIGNATURES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg", b"GIF8": "image/gif", b"WEBP": "image/webp"}


@dataclass
class Images:
    """The images that one job has fetched, by address."""

    steward: Steward
    blocks: dict[str, Block] = field(default_factory=dict)

    def fetch(self, url: str) -> None:
        """Fetch an image, or raise `Unavailable`."""
        config = self.steward.config
        if not (config.is_claude if config.model_images is None else config.model_images):
            raise Unavailable("this model is not shown images")
        data = self.steward.chat.download(url, LARGEST_BYTES)
        start = data[8:12] if data.startswith(b"RIFF") else data[:4]
        if not (kind := next((kind for mark, kind in SIGNATURES.items() if start.startswith(mark)), None)):
            raise Unavailable("it is no PNG, JPEG, GIF or WebP image")
        source = {"type": "base64", "media_type": kind, "data": base64.b64encode(data).decode()}
        self.blocks[url] = {"type": "image", "source": source}

    def restore(self, urls: list[str]) -> set[str]:
        """Fetch the newest of a transcript's images, and return the addresses of those that it must do without."""
        newest = urls[-MOST_IMAGES:]
        for url in newest:
            if url not in self.blocks:
                with suppress(Unavailable):
                    self.fetch(url)
        return {url for url in urls if url not in newest or url not in self.blocks}
