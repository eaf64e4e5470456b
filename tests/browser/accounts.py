def sign_up(page, name):
    """On the sign-up page."""
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("a field of clover")
    page.get_by_role("button", name="Sign up").click()
