"""How the private server and its tools are configured."""

import psutil

from kbuild.runtime.distribution import browser_policy

LOOPBACK = "127.0.0.1"
JAVA_OPTIONS = (
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Dlog4j2.disable.jmx=true",
    "-Dfile.encoding=UTF-8",
    "-XX:-UsePerfData",
    "-XX:+ExitOnOutOfMemoryError",
    # The server loads only its own jars, whose checksums Maven has checked.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    # Optimise code later than Java would, so that compiling what runs once does not slow a start on a few cores.
    "-XX:Tier4InvocationThreshold=20000",
    "-XX:Tier4MinInvocationThreshold=2500",
    "-XX:Tier4CompileThreshold=60000",
    "-XX:Tier4BackEdgeThreshold=160000",
)
SHORT_RUN_OPTIONS = ("-XX:+UseParallelGC", "-XX:TieredStopAtLevel=1")


def memory_megabytes() -> int:
    """The limit of the heap, and that of the page cache: an eighth of the machine each, so that several servers fit."""
    return max(512, min(8192, psutil.virtual_memory().total // 8 // 2**20))


def server_configuration(bolt_port: int, http_port: int) -> str:
    bolt, http = f"{LOOPBACK}:{bolt_port}", f"{LOOPBACK}:{http_port}"
    settings = {
        "server.default_listen_address": LOOPBACK,
        "server.default_advertised_address": LOOPBACK,
        "server.bolt.listen_address": bolt,
        "server.bolt.advertised_address": bolt,
        "server.http.listen_address": http,
        "server.http.advertised_address": http,
        "server.memory.pagecache.size": f"{memory_megabytes()}m",
        "server.directories.import": "import",  # confines LOAD CSV
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "dbms.security.http_static_content_security_policy_header": browser_policy(bolt),
        "browser.remote_content_hostname_whitelist": f"{LOOPBACK},localhost",
        "browser.post_connect_cmd": f"play http://{http}/browser/kbuild/guide.html",
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "db.tx_log.rotation.size": "32m",
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",  # or a stop takes ten seconds
    }
    return "# kbuild writes this file at every start.\n" + "".join(f"{k}={v}\n" for k, v in settings.items())
