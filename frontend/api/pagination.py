from rest_framework.pagination import PageNumberPagination


class Pages(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200
    page_size_query_description = f"{page_size} unless given, and at most {max_page_size}."
    invalid_page_message = "There is no such page. Start at page 1, and follow `next`."
