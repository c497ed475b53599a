"""Shopify's published Admin schema. It is not ours to keep here, so it is taken from Shopify's package on npm."""

import gzip
import hashlib
import json
import re
import shutil
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from graphql import GraphQLSchema, build_client_schema
from platformdirs import user_cache_path

from bot.skills.refunds.providers.shopify.queries import VERSION

PACKAGE = "@shopify/dev-mcp@1.16.0"
SHA256 = "4663c79229028e98f825a09d5f04ec6c3736331b740ce50260f9ffac10709474"
MEMBER = f"package/dist/data/admin_{VERSION}.json.gz"
KEPT = user_cache_path("steward-tests") / f"shopify-admin-{VERSION}-{SHA256[:12]}.json.gz"


@dataclass(frozen=True)
class Schema:
    graphql: GraphQLSchema
    scopes: dict[str, set[str]]  # by type or by `Type.field`; an app needs one of them
    protected: set[str]  # the fields that hold a customer's name, address or the like


def load() -> Schema:
    if not KEPT.exists():
        _download()
    published = json.loads(gzip.decompress(KEPT.read_bytes()))["data"]
    types = published["__schema"]["types"]
    parts = {kind["name"]: kind for kind in types}
    parts |= {f"{kind['name']}.{field['name']}": field for kind in types for field in kind["fields"] or ()}
    access = {name: part["requiredAccess"] for name, part in parts.items() if part.get("requiredAccess")}
    return Schema(
        build_client_schema(published, assume_valid=True),
        {name: set(re.findall(r"`(\w+)` access scope", words)) for name, words in access.items()},
        {name for name, part in parts.items() if "." in name and part.get("isProtected")},
    )


def _download() -> None:
    """Take the one file out of the package, and run none of its code."""
    if not (npm := shutil.which("npm")):
        pytest.fail(f"Shopify's schema comes from {PACKAGE}, so these tests need npm. Install it.", pytrace=False)
    KEPT.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=KEPT.parent) as folder:
        command = [npm, "pack", PACKAGE, "--ignore-scripts", "--loglevel=error"]
        packed = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
        if packed.returncode:
            pytest.fail(f"npm could not get {PACKAGE}, which holds Shopify's schema:\n{packed.stderr}", pytrace=False)
        [archive] = Path(folder).glob("*.tgz")
        if (found := hashlib.sha256(archive.read_bytes()).hexdigest()) != SHA256:
            pytest.fail(f"{PACKAGE} has the SHA-256 {found}, and should have {SHA256}.", pytrace=False)
        with tarfile.open(archive) as files:
            (whole := Path(folder, "schema")).write_bytes(files.extractfile(MEMBER).read())
        whole.replace(KEPT)  # in one step, since xdist's other workers may be looking for it
