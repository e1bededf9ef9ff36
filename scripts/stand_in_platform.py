"""As much of a school's platform as scripts/freeze-release needs: it signs launches, and takes no marks."""

import base64
import http.server
import json
import subprocess
import threading
import time
from pathlib import Path

ISSUER = "https://platform.example"
CLAIMS = "https://purl.imsglobal.org/spec/"


def encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def openssl(*arguments: str | Path, data: bytes = b"") -> bytes:
    return subprocess.run(["openssl", *arguments], input=data, capture_output=True, check=True).stdout


class Platform:
    def __init__(self, scratch: Path) -> None:
        self.key = scratch / "platform.pem"
        openssl("genrsa", "-out", self.key, "2048")
        modulus = bytes.fromhex(openssl("rsa", "-in", self.key, "-noout", "-modulus").decode().split("=")[1])
        keys = json.dumps({"keys": [{"kty": "RSA", "kid": "1", "e": "AQAB", "n": encoded(modulus)}]}).encode()

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.send_response(200)
                self.end_headers()
                self.wfile.write(keys)

        server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.url = f"http://127.0.0.1:{server.server_port}"

    def registration(self) -> dict[str, str]:
        return {"issuer": ISSUER, "client_id": "judge", "name": "Example platform",
                **{name + "_url": f"{self.url}/{name}" for name in ("login", "token", "keys")}}

    def token(self, subject: str, name: str, nonce: str, link: dict[str, str] | None) -> str:
        """A student follows a link with these custom values. With none, a teacher picks one."""
        role = "Learner" if link else "Instructor"
        claims = {
            "iss": ISSUER, "aud": "judge", "sub": subject, "name": name, "nonce": nonce,
            "iat": int(time.time()), "exp": int(time.time()) + 60,
            CLAIMS + "lti/claim/version": "1.3.0",
            CLAIMS + "lti/claim/deployment_id": "1",
            CLAIMS + "lti/claim/message_type": "LtiResourceLinkRequest" if link else "LtiDeepLinkingRequest",
            CLAIMS + "lti/claim/roles": ["http://purl.imsglobal.org/vocab/lis/v2/membership#" + role],
            CLAIMS + "lti/claim/context": {"id": "7", "title": "Example class"},
            CLAIMS + "lti/claim/custom": link or {},
            CLAIMS + "lti-dl/claim/deep_linking_settings": {"deep_link_return_url": self.url + "/picked"},
            CLAIMS + "lti-ags/claim/endpoint": {"lineitem": self.url + "/columns/1"} if link else {}}
        header = {"alg": "RS256", "kid": "1"}
        signed = ".".join(encoded(json.dumps(part).encode()) for part in (header, claims))
        return signed + "." + encoded(openssl("dgst", "-sha256", "-sign", self.key, data=signed.encode()))
