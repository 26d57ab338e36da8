"""Checks the guarantees of docs/privacy.md on a whole journey. For Linux, as root, after set-up; needs strace.

It runs in namespaces of its own, with loopback as the only network, a host name that nothing knows, and a umask of 0.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Page, Route, sync_playwright

EXAMPLES = Path(__file__).parents[1] / "examples"
_CALLS = "connect,bind,sendto,sendmsg,sendmmsg,execve,openat,mkdir"
_ADDRESS = re.compile(r'port=htons\((\d+)\)[^}]*?inet_(?:addr\(|pton\(AF_INET6, )"([^"]+)"')
_MADE = re.compile(r'(?:mkdir\(|openat\(\w+, )"(/[^"]+)", (?:\S*O_CREAT\S*, )?(0\d+)')
_DNS_PORT = "53"
_CURL = ("curl", "--silent", "--noproxy", "*", "--output", os.devnull, "--write-out", "%{http_code}")
_JOURNEY = (
    *(f"learn {learner}" for learner in ("topics", "groups", "taxonomy", "types", "schema")),
    *("status", "search ferry", "show VMI", "summarize VMI --picture summary.svg", "atlas atlas.html"),
    *("curate ignore ferry", "export graph.jsonld", "export tables", "db dump dump.zip"),
)
_RDF = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#"'
_PAGE = '<link rel=stylesheet href="BAIT"><p>Ada Byrne sold Acme Corp.</p><img src="BAIT"><iframe src="BAIT"></iframe>'
_DOCTYPE = '<!DOCTYPE x SYSTEM "BAIT" [<!ENTITY e SYSTEM "BAIT"><!ENTITY % p SYSTEM "BAIT">%p;]>'
_INVITATIONS = {
    "context.jsonld": '{"@context": "BAIT", "@id": "BAIT", "name": "A"}',
    "import.jsonld": '{"@context": {"@version": 1.1, "@import": "BAIT"}, "@id": "BAIT", "name": "A"}',
    "entity.rdf": f'{_DOCTYPE}<rdf:RDF {_RDF}><rdf:Description rdf:about="BAIT"><rdfs:label>&e;</rdfs:label>'
    "</rdf:Description></rdf:RDF>",
    "imports.ttl": '<BAIT> <http://www.w3.org/2002/07/owl#imports> <BAIT/more> . <BAIT/a> <BAIT/b> "c" .',
    "entity.xml": f'{_DOCTYPE}<x xmlns:i="http://www.w3.org/2001/XInclude">&e;<i:include href="BAIT"/></x>',
    "entity.xhtml": f"{_DOCTYPE}<html><body>{_PAGE}&e;</body></html>",
    "page.html": f'<meta http-equiv=refresh content="0;url=BAIT">{_PAGE}',
    "note.md": f"Ada Byrne visited Dublin. ![a picture](BAIT)\n\n{_PAGE}",
    "letter.eml": f"From: a@b.example\nTo: c@d.example\nSubject: Pictures\nContent-Type: text/html\n\n{_PAGE}",
}


class Drill:
    def __init__(self, scratch: Path) -> None:
        self.scratch, self.records = scratch, scratch / "records"
        self.records.mkdir(mode=0o700)
        self.passwords: set[str] = set()
        self.failures = 0

    def check(self, claim: str, faults: object) -> None:
        print(f"FAILED {claim}: {faults!s:.1000}" if faults else f"ok     {claim}", flush=True)
        self.failures += bool(faults)

    def start(self, line: str, **environment: str) -> "subprocess.Popen[str]":
        """The tracer follows every process that the command starts, also a server that outlives it."""
        record = self.records / str(len(list(self.records.glob("*.log"))))
        strace = ["strace", "-D", "-f", "--seccomp-bpf", "-qq", "-s", "4096", "-e", _CALLS, "-o", f"{record}.trace"]
        with record.with_suffix(".log").open("w") as log, record.with_suffix(".out").open("w") as output:
            self.output = Path(output.name)
            command = [*strace, sys.executable, "-m", "kbuild", *line.split()]
            return subprocess.Popen(command, stdout=output, stderr=log, text=True, env=os.environ | environment)

    def run(self, line: str, code: int = 0, **environment: str) -> str:
        if self.start(line, **environment).wait() != code:
            raise SystemExit(f"kbuild {line}: {self.output.with_suffix('.log').read_text()}")
        return self.output.read_text()

    @contextmanager
    def serving(self, line: str, **environment: str) -> Iterator[str]:
        """Gives the address that the command prints. Its "browser" is a program that does nothing."""
        process = self.start(line, BROWSER="true", **environment)
        while "\n" not in self.output.read_text() and process.poll() is None:
            threading.Event().wait(0.1)
        try:
            yield self.output.read_text().split()[0]
        finally:
            process.send_signal(signal.SIGINT)
            process.wait()

    def sign_in_details(self, folder: str) -> dict[str, str]:
        details: dict[str, str] = json.loads(self.run(f"db info --format jsonl --kb {folder}"))
        self.output.unlink()  # to print the password is this command's purpose
        self.passwords.add(details["password"])
        return details

    def recorded(self, pattern: str) -> str:
        return "".join(path.read_text(errors="replace") for path in self.records.glob(pattern))


def as_nobody(*command: str | Path) -> str:
    return subprocess.run(command, user="nobody", group=65534, extra_groups=[], capture_output=True, text=True).stdout


@contextmanager
def bait(folder: Path, fetched: list[str]) -> Iterator[None]:
    """Files that invite a fetch from a listener of ours."""

    class Listener(BaseHTTPRequestHandler):
        def setup(self) -> None:
            fetched.append(str(self.client_address))
            super().setup()

    with HTTPServer(("127.0.0.1", 0), Listener) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for name, text in _INVITATIONS.items():
            (folder / name).write_text(text.replace("BAIT", f"http://127.0.0.1:{server.server_port}/bait"))
        yield
        server.shutdown()


@contextmanager
def watched_page(drill: Drill) -> Iterator[Page]:
    hosts: set[str | None] = set()

    def note(route: Route) -> None:
        hosts.add(urlsplit(route.request.url).hostname)
        route.continue_()

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(300_000)
        # Unlike the event `request`, a route sees only what the content security policy lets through.
        page.route("**/*", note)
        page.on("websocket", lambda socket: hosts.add(urlsplit(socket.url).hostname))
        yield page
    drill.check("no page asks for another host", hosts - {"127.0.0.1", "localhost", None})


def visit_browser(page: Page, url: str, password: str) -> None:
    page.goto(url)
    page.get_by_test_id("password").fill(password)
    page.keyboard.press("Enter")
    page.locator("pre.runnable:visible").last.click()
    page.get_by_test_id("editor-Run").click()
    page.locator("g.node").first.wait_for()


def use_the_pages(drill: Drill) -> None:
    server = drill.sign_in_details("kb")
    own_server = {"KBUILD_KB": "remote", "NEO4J_PASSWORD": server["password"]}
    with watched_page(drill) as page:
        page.goto((drill.scratch / "atlas.html").as_uri())
        with drill.serving("explore") as url:
            port = urlsplit(url).port
            seen = {*re.findall(rf'http://[\d.]+:{port}[^"]*', drill.recorded("*.trace")), f"http://127.0.0.1:{port}/"}
            drill.check("no other user gets into the page", {as_nobody(*_CURL, one) for one in seen} - {"403"})
            page.goto(url)
            home = page.url
            for view in ("topics", "atlas", "groups", "search?text=Byrne", "node?name=Ada Byrne", "node?name=VMI"):
                page.goto(home + view)
                page.locator("h1").wait_for()
        link = drill.run("browser", BROWSER="true").split()[0]
        drill.output.unlink()
        visit_browser(page, link, server["password"])

        Path("remote").mkdir()
        shutil.copy("kb/kbuild.toml", "remote")
        drill.passwords.add(wrong := "not-the-password")
        drill.run(f"connect {server['uri']}", 4, **own_server | {"NEO4J_PASSWORD": wrong})
        drill.run(f"connect {server['uri'].replace('//', f'//neo4j:{wrong[1:]}@')}", 2, **own_server)
        drill.check("no error repeats a password", re.findall(wrong[1:], drill.recorded("*.log")))
        drill.run(f"connect {server['uri']}", 0, **own_server)
        drill.run("db info", 0, **own_server)
        with drill.serving("browser", **own_server) as url:
            visit_browser(page, url, server["password"])
    query = (
        "--json",
        '{"statement": "MATCH (n) RETURN n"}',
        server["browser"].replace("browser/", "db/neo4j/query/v2"),
    )
    answers = {as_nobody(*_CURL, *account, *query) for account in ((), ("--user", "neo4j:neo4j"))}
    drill.check("no other user gets into the server by HTTP", answers - {"401"})
    drill.run("query --cypher RETURN(1)", 4, **own_server | {"NEO4J_PASSWORD": ""})
    drill.check("nor by Bolt", drill.output.read_text())


def journey(drill: Drill) -> None:
    sources, fetched = Path(shutil.copytree(EXAMPLES, "sources")), list[str]()
    (sources / "long.jsonl").write_text(  # enough for worker processes
        "".join(json.dumps({"text": f"Ada Byrne opened mill {number}. " * 100}) + "\n" for number in range(40))
    )
    for step in ("init", "add .", "-c user.name=Ada -c user.email=ada@a.example commit -m Start"):
        subprocess.run(["git", "-C", sources, *step.split()], check=True, capture_output=True)
    for folder in ("kb", "restored"):
        Path(folder).mkdir()
    with bait(sources, fetched):
        try:
            drill.run("load sources")
            for line in _JOURNEY:
                drill.run(line)
            use_the_pages(drill)
        finally:
            drill.run("db stop")
    drill.check("no input causes a fetch", fetched)
    drill.run("db restore dump.zip --kb restored")
    shutil.copytree("restored", "copied", copy_function=shutil.copyfile)
    Path("copied").chmod(0o755)
    drill.run("db info --kb copied")
    readable = as_nobody("find", drill.scratch, "-path", sources.absolute(), "-prune", "-o", "-type", "f", "-readable")
    drill.check("no other user reads a file of ours", set(readable.split()) - {str(sources.absolute())})


def judge_records(drill: Drill) -> None:
    trace = drill.recorded("*.trace")
    addresses = {(host.removeprefix("::ffff:"), port) for port, host in _ADDRESS.findall(trace)}
    commands = "".join(re.findall(r"execve\(.*", trace))
    programs = {Path(program).name for program in re.findall(r'execve\("([^"]+)"', commands)}
    print(f"       traced {', '.join(sorted(programs))}, which named {len(addresses)} addresses")
    unseen = [word for word in ("bin/java", "bin/git", "loky", "kbuild.web") if word not in commands]
    drill.check("the trace sees Java, git, the workers and the page", unseen or not addresses)
    drill.check("no address is beyond loopback", {one for one in addresses if not ip_address(one[0]).is_loopback})
    drill.check("no name is looked up", {one for one in addresses if one[1] == _DNS_PORT})

    made = {Path(path): int(mode, 8) for path, mode in _MADE.findall(trace)}
    shared = [path for path in made if path.is_relative_to(tempfile.gettempdir()) or path.is_relative_to("/dev/shm")]
    exposed = [
        str(path)
        for path in shared
        if not path.is_relative_to(drill.scratch) and "__pycache__" not in path.parts
        if all(made.get(place, 0o777) & 0o044 for place in (path, *path.parents))
    ]
    drill.check("no other user reads a temporary file", exposed)

    with zipfile.ZipFile("dump.zip") as dump:
        places = {f"dump.zip/{name}": dump.read(name) for name in dump.namelist()}
    files = (path for path in Path().rglob("*") if path.is_file() and path.suffix != ".trace")
    places |= {str(path): path.read_bytes() for path in files if path.name != "password"}
    places["a command line"] = commands.encode()
    leaks = [place for place, data in places.items() if any(word.encode() in data for word in drill.passwords)]
    drill.check("no password is in a command line, a log, a dump or another file", leaks)


def main() -> None:
    if sys.argv[1:2] != ["--inside"]:
        os.execvp("unshare", ["unshare", "--net", "--uts", "--mount", sys.executable, __file__, "--inside"])
    with tempfile.TemporaryDirectory() as scratch, tempfile.NamedTemporaryFile("w") as resolver:
        print("nameserver 127.0.0.1", file=resolver, flush=True)
        subprocess.run(["mount", "--bind", resolver.name, "/etc/resolv.conf"], check=True)
        subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
        subprocess.run(["hostname", "unlisted"], check=True)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would pass on its deafness
        os.umask(0)
        os.chdir(scratch)
        os.environ["KBUILD_KB"] = "kb"
        Path(scratch).chmod(0o755)
        drill = Drill(Path(scratch))
        journey(drill)
        judge_records(drill)
    sys.exit(bool(drill.failures))


if __name__ == "__main__":
    main()
