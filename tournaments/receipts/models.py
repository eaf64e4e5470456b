from django.db import models


class Receipt(models.Model):
    """Says that a request has been taken, so that a copy of it is answered and not carried out.

    Nothing in it can be read without the request itself: see `Submission`.
    """

    key = models.CharField(max_length=64, primary_key=True, help_text="A keyed digest.")
    fingerprint = models.CharField(max_length=64, help_text="The same, of the route and the body.")
    reply = models.BinaryField(
        null=True, help_text="Encrypted. Null while it is at work, and empty if it failed midway."
    )
    created_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Receipt {self.key[:8]}"
