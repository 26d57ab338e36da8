"""A Java that runs Neo4j, and Maven: the user's own where they suit, else conda-forge's."""

import os
import re
import shutil
import ssl
import subprocess
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path

from kbuild.errors import SetupError
from kbuild.progress import Progress
from kbuild.runtime.home import install_once

_SUITABLE_VERSIONS = ("17", "21")
_TRUST_STORE_PASSWORD = "certificates"  # the store holds public certificates only, but Java reads none without one
_POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>kbuild</groupId><artifactId>download</artifactId><version>1</version>
<dependencies><dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency></dependencies>
</project>"""


def java_command(progress: Progress) -> Path:
    return (_installed_java_home() or _java_home_in(_conda_tools(progress))) / "bin" / "java"


def download_jars(artifact: str, folder: Path, description: str, expected_files: int, progress: Progress) -> None:
    """Put the Maven `artifact` (group:name:version) and what it needs at run time into `folder`."""
    java_home, maven = _installed_java_home(), shutil.which("mvn")
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        environment = dict(os.environ)
        if not java_home or not maven:
            tools = _conda_tools(progress)
            maven = shutil.which("mvn", path=os.pathsep.join(str(tools / place) for place in ("bin", "Library/bin")))
            if not java_home:
                java_home = _java_home_in(tools)
                environment["MAVEN_OPTS"] = f"{_trust_options(Path(scratch))} {environment.get('MAVEN_OPTS', '')}"
        environment["JAVA_HOME"] = str(java_home)
        Path(scratch, "pom.xml").write_text(_POM.format(*artifact.split(":")))
        command = [
            str(maven),
            "--batch-mode",
            "--strict-checksums",
            "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies",
            "-DincludeScope=runtime",
            f"-DoutputDirectory={folder}",
            # A repository of its own: Maven remembers failed downloads, and the user's is not ours to fill.
            f"-Dmaven.repo.local={scratch}/repository",
        ]
        errors = []
        with (
            progress.task(f"Getting {description}", total=expected_files) as advance,
            subprocess.Popen(
                command,
                cwd=scratch,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
            ) as process,
        ):
            for line in process.stdout or ():
                if "Downloaded from" in line:
                    advance(1)
                elif "[INFO]" not in line and "[WARNING]" not in line and line.strip():
                    errors.append(line.strip())
    if process.returncode:
        complaint = next((line for line in errors if "[ERROR]" in line), " ".join(errors))
        cause = complaint.removesuffix(" -> [Help 1]").rpartition("): ")[2][-200:] or "it was killed"
        raise SetupError(
            f"Maven cannot get {description} ({cause}). First use needs the network: connect and try again."
        )


def _installed_java_home() -> Path | None:
    homes = [Path(os.environ["JAVA_HOME"])] if os.environ.get("JAVA_HOME") else []
    if on_path := shutil.which("java"):
        homes.append(Path(on_path).resolve().parents[1])
    for home in homes:
        with suppress(OSError):
            version = re.search(r'^JAVA_VERSION="(\d+)', (home / "release").read_text(), re.MULTILINE)
            if version and version[1] in _SUITABLE_VERSIONS and shutil.which("java", path=home / "bin"):
                return home
    return None


def _conda_tools(progress: Progress) -> Path:
    def install(prefix: Path) -> None:
        from kbuild.runtime import conda

        conda.install(["openjdk 21.*", "maven 3.9.*"], prefix, "Java and Maven", progress)

    return install_once("java-21", install, progress)


def _java_home_in(prefix: Path) -> Path:
    return prefix / ("Library/lib/jvm" if os.name == "nt" else "lib/jvm")


def _trust_options(folder: Path) -> str:
    """Make conda-forge's Java, which has a trust store of its own, trust what the system does, such as a proxy."""
    from cryptography import x509
    from cryptography.hazmat.primitives.serialization import BestAvailableEncryption, pkcs12

    certificates = []
    for number, encoded in enumerate(ssl.create_default_context().get_ca_certs(binary_form=True)):
        # A few old roots break today's rules for certificates.
        with suppress(ValueError), warnings.catch_warnings(action="ignore"):
            certificates.append(pkcs12.PKCS12Certificate(x509.load_der_x509_certificate(encoded), b"%d" % number))
    if not certificates:
        return ""
    encryption = BestAvailableEncryption(_TRUST_STORE_PASSWORD.encode())
    (folder / "trusted.p12").write_bytes(pkcs12.serialize_java_truststore(certificates, encryption))
    return f"-Djavax.net.ssl.trustStore=trusted.p12 -Djavax.net.ssl.trustStorePassword={_TRUST_STORE_PASSWORD}"
